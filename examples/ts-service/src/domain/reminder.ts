export interface Reminder {
  readonly id: string;
  readonly recipient: string;
  readonly text: string;
  readonly due: Date;
}

export function isDue(reminder: Reminder, now: Date): boolean {
  return reminder.due <= now;
}
