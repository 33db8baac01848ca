import { describeError } from '@open-autonomy/core';

/**
 * Rethrows as a plain `Error`. The retry library gives up on a TypeError, which fetch throws for any broken connection.
 */
export function asPlainError(error: unknown): never {
  throw new Error(describeError(error));
}
