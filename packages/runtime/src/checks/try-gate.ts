/** Shows that the checks pass as the code is, and fail in a test when it is broken. */

import type { GateTrial, Prover, Proving } from '../ports/prover.ts';
import type { Try } from './trials.ts';

/** `failure` is how the checks fail on the code as it is. */
export type GateOutcome = GateTrial & { failure?: string };

export async function tryGate(proving: Omit<Proving, 'base'> & { prover: Prover }, run: Try): Promise<GateOutcome> {
  const breakCode = await proving.prover.prepareGateTrial(proving);
  const trial = await run(proving.head, 'the code as it is');
  if (trial.state === 'passed') return breakCode(trial.jobs);
  const why = 'The checks fail before any agent has touched the code, so every proposal would fail:';
  return { canFail: false, why, failure: trial.log };
}

export function describeGate({ why, failure }: GateOutcome, blockedHosts: readonly string[]): string {
  const blocked = `The sandbox kept them from ${blockedHosts.join(', ')}. See \`sandbox.allow_hosts\`.`;
  return [why, failure, failure && blockedHosts.length > 0 && blocked].filter(Boolean).join('\n');
}
