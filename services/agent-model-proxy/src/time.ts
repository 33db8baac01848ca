/** Milliseconds since 1970. */
export type Clock = () => number;

export const MINUTE = 60_000;
export const DAY = 86_400_000;

/** Days are numbered from 1970 and turn at midnight UTC. */
export const dayOf = (time: number): number => Math.floor(time / DAY);
export const isoTime = (time: number): string => new Date(time).toISOString();

/** The same day and time, or the last day of a month that is too short. */
export function monthsAfter(time: number, months: number): number {
  const start = new Date(time);
  const [year, month] = [start.getUTCFullYear(), start.getUTCMonth() + months];
  return Math.min(Date.UTC(year, month, start.getUTCDate()), Date.UTC(year, month + 1, 0)) + (time % DAY);
}
