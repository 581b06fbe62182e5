import type { Reminder } from "../domain/reminder.js";

export interface ReminderRepository {
  add(reminder: Reminder): Promise<void>;
  pending(): Promise<Reminder[]>;
  markSent(id: string): Promise<void>;
}
