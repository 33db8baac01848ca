import { describeError } from '@open-autonomy/core';

/** The retry library gives up on a TypeError, which is what fetch throws for any broken connection. */
export function asPlainError(error: unknown): never {
  throw new Error(describeError(error));
}
