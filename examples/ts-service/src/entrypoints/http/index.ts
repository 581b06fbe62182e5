/** @file Takes new reminders as JSON. */

import { randomUUID } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { schedule } from "../../application/schedule.js";
import { compose } from "../../composition.js";

const { reminders } = compose();

createServer(async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
  try {
    const { recipient, text, due } = (await json(request)) as Record<string, string>;
    await schedule(reminders, { id: randomUUID(), recipient, text, due: new Date(due) });
    response.writeHead(201).end();
  } catch {
    response.writeHead(400).end();
  }
}).listen(8080, "localhost");
