import type { Reminder } from "../domain/reminder.js";

export interface Notifier {
  notify(reminder: Reminder): Promise<void>;
}
