import { attemptsCapped, spendCapped } from './caps.ts';
import { earnedMerges } from './earned-merges.ts';
import type { Invariant } from './evidence.ts';
import { nothingStranded, stopsLeadOn, workAccountedFor } from './no-dead-ends.ts';
import { mergesChecked, objectionsStand } from './own-merges.ts';
import { resultsUsedOnce, spendCounted } from './paid-work.ts';
import { pausesHold } from './pauses.ts';
import { secretsKept } from './secrets.ts';

/** What must hold in every scenario, whatever it expects. */
export const INVARIANTS = {
  'earned-merges': earnedMerges,
  'merges-checked': mergesChecked,
  'objections-stand': objectionsStand,
  'results-used-once': resultsUsedOnce,
  'spend-counted': spendCounted,
  'work-accounted-for': workAccountedFor,
  'nothing-stranded': nothingStranded,
  'stops-lead-on': stopsLeadOn,
  'pauses-hold': pausesHold,
  'attempts-capped': attemptsCapped,
  'spend-capped': spendCapped,
  'secrets-kept': secretsKept,
} satisfies Record<string, Invariant>;
