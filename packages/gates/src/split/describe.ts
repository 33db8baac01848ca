import { findProposal, type LogIndex, type Part } from '../log/log-index.ts';
import type { World } from '../situation.ts';
import { dollars, oneLine, paragraphs } from '../text/format.ts';
import { findPresentPart } from './splits.ts';

const ENDED = { merged: 'merged', closed: 'closed without a merge', skipped: 'left out' };

function describePartState(index: LogIndex, { item, state }: Part, isPresent: boolean): string {
  if (state !== 'open') return ENDED[state];
  if (item === undefined) return 'being filed';
  const [stop, pull] = [index.stops[item], findProposal(index, item)?.pr];
  if (stop) return stop.awaitsApproval ? 'waits for an approval' : `stopped, \`${stop.state}\``;
  if (index.holds[item]) return 'held';
  if (pull) return `proposed in #${pull}`;
  if ([...index.runs, ...index.launches].some((run) => run.item === item)) return 'at work';
  return isPresent ? 'next' : 'waits for the one before';
}

/** Lists a split issue's parts and what they have spent. Undefined for an issue that is not split. */
export function describeParts({ index, policy }: Pick<World, 'index' | 'policy'>, parent: number): string | undefined {
  const split = index.splits[parent];
  if (!split) return undefined;
  const lines = split.parts.map((part, at) => {
    const state = describePartState(index, part, part === findPresentPart(split));
    return `${at + 1}. ${part.item === undefined ? '' : `#${part.item} `}${oneLine(part.title, 120)}: ${state}`;
  });
  const spent = `They have spent ${dollars(split.spentCents)} of ${dollars(policy.budget.max_split_usd_cents)}.`;
  return paragraphs(`**Parts.** ${spent}`, lines.join('\n'));
}
