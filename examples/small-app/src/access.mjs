import { createHash, timingSafeEqual } from 'node:crypto';

const digest = (text) => createHash('sha256').update(text).digest();

export function mayEnter(header, key) {
  return Boolean(key) && timingSafeEqual(digest(header ?? ''), digest(`Bearer ${key}`));
}
