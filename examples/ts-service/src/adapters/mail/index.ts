/** @file Delivers reminders by SMTP. */

import { createTransport } from "nodemailer";
import type { Reminder } from "../../domain/reminder.js";
import type { Notifier } from "../../ports/notifier.js";

export function mailNotifier(url: string): Notifier {
  const transport = createTransport(url);
  return {
    async notify({ recipient, text }: Reminder): Promise<void> {
      await transport.sendMail({ to: recipient, subject: "Reminder", text });
    },
  };
}
