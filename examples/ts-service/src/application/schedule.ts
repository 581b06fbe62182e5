import type { Reminder } from "../domain/reminder.js";
import type { ReminderRepository } from "../ports/reminder-repository.js";

export async function schedule(reminders: ReminderRepository, reminder: Reminder): Promise<void> {
  if (Number.isNaN(reminder.due.getTime())) throw new RangeError("the due date is not valid");
  await reminders.add(reminder);
}
