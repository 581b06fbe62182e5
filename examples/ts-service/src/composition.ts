import { Pool } from "pg";
import { mailNotifier } from "./adapters/mail/index.js";
import { PostgresReminderRepository } from "./adapters/postgres/index.js";
import type { Notifier } from "./ports/notifier.js";
import type { ReminderRepository } from "./ports/reminder-repository.js";

export interface Services {
  readonly pool: Pool;
  readonly reminders: ReminderRepository;
  readonly notifier: Notifier;
}

export function compose(): Services {
  const pool = new Pool();
  const notifier = mailNotifier(process.env.SMTP_URL ?? "smtp://localhost");
  return { pool, reminders: new PostgresReminderRepository(pool), notifier };
}
