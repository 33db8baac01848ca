import { describeError } from '@open-autonomy/core';
import { bullets, paragraphs } from '@open-autonomy/gates';
import { HostError } from '../ports/code-host.ts';
import type { Job } from './job.ts';

/** A refusal by the host, with the rules that may be behind it and their fixes. Any other error stays as it is. */
export async function withRuleAdvice<T>({ host, installation }: Job, branch: string, error: T): Promise<T | HostError> {
  if (!(error instanceof HostError) || error.kind !== 'refused') return error;
  const advice = await host.rules(branch, installation).then(
    (rules) => rules.advice,
    (unread: unknown) => [`Its rules could not be read. ${describeError(unread)}`],
  );
  return new HostError('refused', paragraphs(error.message, bullets(advice)));
}
