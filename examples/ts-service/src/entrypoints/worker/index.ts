/** @file Sends what is due, once a minute. */

import { setInterval } from "node:timers/promises";
import { sendDue } from "../../application/send-due.js";
import { compose } from "../../composition.js";

const { reminders, notifier } = compose();

for await (const _ of setInterval(60_000)) {
  await sendDue(reminders, notifier, new Date());
}
