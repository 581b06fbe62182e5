import { isDue } from "../domain/reminder.js";
import type { Notifier } from "../ports/notifier.js";
import type { ReminderRepository } from "../ports/reminder-repository.js";

export async function sendDue(reminders: ReminderRepository, notifier: Notifier, now: Date): Promise<void> {
  for (const reminder of await reminders.pending()) {
    if (!isDue(reminder, now)) continue;
    await notifier.notify(reminder);
    await reminders.markSent(reminder.id);
  }
}
