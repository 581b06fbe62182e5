/** @file Reminders in a PostgreSQL table. */

import type { Pool } from "pg";
import type { Reminder } from "../../domain/reminder.js";
import type { ReminderRepository } from "../../ports/reminder-repository.js";

export class PostgresReminderRepository implements ReminderRepository {
  constructor(private readonly pool: Pool) {}

  async add({ id, recipient, text, due }: Reminder): Promise<void> {
    await this.pool.query("insert into reminders values ($1, $2, $3, $4, false)", [id, recipient, text, due]);
  }

  async pending(): Promise<Reminder[]> {
    return (await this.pool.query<Reminder>("select id, recipient, text, due from reminders where not sent")).rows;
  }

  async markSent(id: string): Promise<void> {
    await this.pool.query("update reminders set sent = true where id = $1", [id]);
  }
}
