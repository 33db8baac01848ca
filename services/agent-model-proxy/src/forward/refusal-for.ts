import { describeError } from '@open-autonomy/core';
import { internalError, Refusal } from '../refusal.ts';
import type { ForwardParts } from './parts.ts';

/** Records a failed request. The cause of a fault goes to the log and never to the caller. */
export function refusalFor({ log, metrics }: ForwardParts, route: string, error: unknown): Refusal {
  const refusal = error instanceof Refusal ? error : internalError();
  metrics.refusal(refusal.code);
  if (refusal === error) log({ level: 'warn', event: 'refused', route, status: refusal.status, code: refusal.code });
  else log({ level: 'error', event: 'failed', route, error: describeError(error) });
  return refusal;
}
