import type { Pool } from "pg";

export async function countOverdue(pool: Pool): Promise<number> {
  const { rows } = await pool.query<{ count: string }>("select count(*) from reminders where not sent and due < now()");
  return Number(rows[0].count);
}
