/** A fault in the input or the state. Its message names the cause and the fix, and is shown without a stack. */
export class UserError extends Error {}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
