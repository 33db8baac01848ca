import type { WorldState } from '../world/state.ts';
import { everyIssueEnds, labelsTellTheTruth, noJobBreaks, nothingLeftOpen, stopsLeadOn } from './ends.ts';
import * as limits from './limits.ts';
import {
  approvedWhereNeeded,
  checkedBeforeMerge,
  holdsBlockMerges,
  holdsDisarm,
  landedOnCheckedBase,
  objectionsStand,
  reviewedBeforeMerge,
  suspensionHolds,
} from './merges.ts';
import * as once from './once.ts';
import { mergesChecked, resultsUsedOnce, spendCounted } from './promises.ts';

export const INVARIANTS = {
  checkedBeforeMerge,
  landedOnCheckedBase,
  suspensionHolds,
  reviewedBeforeMerge,
  approvedWhereNeeded,
  holdsBlockMerges,
  objectionsStand,
  holdsDisarm,
  ...limits,
  ...once,
  mergesChecked,
  resultsUsedOnce,
  spendCounted,
  everyIssueEnds,
  stopsLeadOn,
  labelsTellTheTruth,
  nothingLeftOpen,
  noJobBreaks,
};

export interface Violation {
  invariant: keyof typeof INVARIANTS;
  message: string;
}

export function audit(world: WorldState): Violation[] {
  return Object.entries(INVARIANTS).flatMap(([invariant, check]) =>
    [...check(world)].map((message) => ({ invariant: invariant as Violation['invariant'], message })),
  );
}
