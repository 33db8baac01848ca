import type { Expectations } from '../file/expect-schema.ts';
import type { State } from '../state.ts';
import { checkActivity } from './check-activity.ts';
import { checkRepository } from './check-repository.ts';
import { Findings, type KeyPath, type Unmet } from './findings.ts';

/** The expectations that do not hold. `path` is where they stand in their file. */
export function unmetExpectations(expect: Expectations, state: State, path: KeyPath): Unmet[] {
  const findings = new Findings(path);
  checkRepository(findings, expect, state);
  checkActivity(findings, expect, state);
  return findings.unmet;
}
