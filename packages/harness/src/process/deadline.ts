// A timer fires at once when given more than this.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Keep a reference to the signal: Node 20 collects one that only `AbortSignal.any` holds, and it never fires. */
export function deadlineIn(ms: number): AbortSignal {
  return AbortSignal.timeout(Math.min(Math.max(Math.ceil(ms), 0), LONGEST_TIMER_MS));
}
