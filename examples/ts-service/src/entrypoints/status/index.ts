/** @file Prints how many reminders are overdue. */

import { countOverdue } from "../../application/count-overdue.js";
import { compose } from "../../composition.js";

const { pool } = compose();

console.log(await countOverdue(pool));
await pool.end();
