import { merge } from './spans.mjs';

export function busyMinutes(bookings) {
  return merge(bookings).reduce((sum, [start, end]) => sum + end - start, 0);
}

export function freeSlots(bookings, [opens, closes]) {
  const free = [];
  let cursor = opens;
  for (const [start, end] of [...merge(bookings), [closes, closes]]) {
    const until = Math.min(start, closes);
    if (until > cursor) free.push([cursor, until]);
    cursor = Math.max(cursor, end);
  }
  return free;
}
