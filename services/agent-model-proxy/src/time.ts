/** Milliseconds since 1970. */
export type Clock = () => number;

export const MINUTE = 60_000;
export const DAY = 86_400_000;

/** Days are numbered from 1970 and turn at midnight UTC. */
export const dayOf = (time: number): number => Math.floor(time / DAY);
export const isoTime = (time: number): string => new Date(time).toISOString();
