/** What is recorded once a write has been performed, or given up. */

import { findAgent } from '@open-autonomy/core';
import { settlementDrafts } from '../admit/daily-budget.ts';
import { nameMeter } from '../log/fold-spend.ts';
import type { RecordedSpend } from '../log/kinds.ts';
import { findProposal, type LogIndex, type OutboxEntry, pendingLaunch, toRequest } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { askInNewIssue } from '../operator/questions.ts';
import { keptWorkDraft } from '../publish/kept-work.ts';
import type { Situation, World } from '../situation.ts';
import { filedPartDraft } from '../split/filing.ts';
import { advise } from '../text/advice.ts';
import { failureSignature } from '../text/failure.ts';
import { clip, codeBlock, codeSpan, paragraphs } from '../text/format.ts';
import { redact } from '../text/redact.ts';
import { isNeeded } from '../thread/retries.ts';
import type { ThreadState } from '../thread/state/thread-state.ts';
import { type Stop, stopThread } from '../thread/stops.ts';
import type { Write } from './write.ts';

/** What performing a write brought back. */
export interface Receipt {
  /** The issue or pull request that it made. */
  number?: number;
  /** The workflow run that it started. */
  run?: string;
  spend?: RecordedSpend;
  deliveries?: { surface: string; delivered: boolean; detail: string }[];
}

const MAX_TRIES = { refused: 3, unavailable: 12 };

/** Whether the thread cannot move on without this write, so that a person must hear of a refusal at once. */
export function isCritical(write: Write): boolean {
  if (write.type === 'run_workflow') return write.sha !== undefined;
  return ['push', 'open_pull', 'launch', 'start_checks'].includes(write.type);
}

export function isHopeless(entry: OutboxEntry, write: Write, failure: keyof typeof MAX_TRIES): boolean {
  return (failure === 'refused' && isCritical(write)) || entry.tries >= MAX_TRIES[failure];
}

export function performedDrafts(
  index: LogIndex,
  { item, agent }: OutboxEntry,
  write: Write,
  { number, run, spend, deliveries }: Receipt,
): Draft[] {
  if (write.type === 'open_pull' && number !== undefined) {
    const reason = `#${number} proposes the change of ${agent}.`;
    return [
      {
        kind: 'publish/opened',
        issue: item ?? number,
        pr: number,
        head: write.sha,
        agent,
        reason,
        detail: { branch: write.branch },
      },
    ];
  }
  if (write.type === 'run_workflow' && write.sha && run) {
    const reason = `${codeSpan(write.file)} was started as run ${run}.`;
    return [
      { kind: 'ci/started', issue: item, head: write.sha, reason, detail: { workflow: { file: write.file, run } } },
    ];
  }
  const part = write.type === 'create_issue' && number !== undefined && filedPartDraft(write.marker, number, agent);
  if (part) return [part];
  if (
    write.type === 'create_issue' &&
    number !== undefined &&
    /^(?:roadmap|goal|found|alert|dashboard|effect):/.test(write.marker ?? 'effect:')
  ) {
    const [kind, id] = write.marker?.split(':') ?? [];
    const reason = `${agent ? `${agent} filed #${number}` : `#${number} is filed`}, ${codeSpan(write.title)}.`;
    return [
      {
        kind: 'plan/created',
        issue: number,
        agent,
        reason,
        detail: {
          roadmap_item: kind === 'roadmap' ? id : undefined,
          goal: kind === 'goal' ? write.marker : undefined,
          finding: ['found', 'alert', 'dashboard'].includes(kind ?? '') ? write.marker : undefined,
        },
      },
    ];
  }
  if ((write.type === 'cancel_run' || write.type === 'revoke_token') && spend) {
    const reason = `The model token of run ${write.run.id} is revoked.`;
    const [settled] = settlementDrafts(index, { meter: nameMeter(write.run), item, agent }, spend);
    return [{ kind: 'notice/informed', issue: item, agent, ...settled, reason, evidence: [`revoked:${write.run.id}`] }];
  }
  if (!deliveries?.length) return [];
  const toOutcome = (delivered: boolean): string => (delivered ? 'delivered' : 'failed');
  const reason = deliveries
    .map(({ surface, delivered, detail }) => `${surface}: ${toOutcome(delivered)}. ${detail}`)
    .join(' ');
  const evidence = deliveries.map(({ surface, delivered }) => `surface:${surface}:${toOutcome(delivered)}`);
  return [{ kind: 'notice/delivered', issue: item, reason, evidence }];
}

export interface Failure {
  world: World;
  situation: Situation | undefined;
  entry: OutboxEntry;
  write: Write;
  why: string;
  /** Where a person finds the files of the run that recorded the write. */
  link: string;
  /** The commit of a push that failed, if the repository holds it. */
  kept?: string | undefined;
}

function tellPerson({ situation, entry }: Failure, stop: Omit<Stop, 'state'>): Draft[] {
  if (situation) return stopThread(situation, { ...stop, state: 'human-required' });
  return [
    askInNewIssue({ type: 'inform', from: entry.agent ?? 'control', text: `${stop.reason} ${stop.more ?? ''}`.trim() }),
  ];
}

function unlaunched(failure: Failure, { agent: name, item }: Write & { type: 'launch' }): Draft[] {
  const { world, situation, why } = failure;
  const pending = pendingLaunch(world.index, name, item);
  if (!pending) return [];
  const reason = `${name} could not be started. ${why}`;
  const agent = findAgent(world.profile, name);
  // Comment only if the thread does not need the run. Otherwise the next step stops the thread, and says so itself.
  const untold = situation && !(agent && isNeeded(situation, agent));
  const effects: Write[] = untold ? [{ type: 'comment', item: situation.item.number, body: reason }] : [];
  return [
    {
      kind: 'dispatch/refused',
      issue: item,
      agent: name,
      reason,
      detail: { request: toRequest(pending), ending: 'unanswered' },
      effects,
    },
  ];
}

export function abandonedDrafts(failure: Failure): Draft[] {
  const { situation, entry, write, why, link } = failure;
  const { item: issue, agent } = entry;
  const retry = `then ${advise(situation ?? failure.world, 'retry')}.`;
  const withdrawn = (reason: string, branch: string): Draft => ({
    kind: 'publish/rejected',
    issue,
    agent,
    reason,
    supersedes: [entry.record],
    detail: { branch },
  });
  if (write.type === 'launch') return unlaunched(failure, write);
  if (write.type === 'push') {
    const reason = `The change could not be pushed to ${codeSpan(write.branch)}. ${why}`;
    const stop = { reason, ask: `Remove the cause, ${retry}`, resume: agent ?? undefined };
    const attempt = situation?.state.branch.accepted.find(({ id }) => id === entry.record)?.attempt;
    const released: Draft = {
      kind: 'dispatch/released',
      issue,
      agent,
      attempt,
      evidence: [`run:${entry.run}`],
      reason: 'The host refused the push, so the attempt does not count.',
    };
    return [
      withdrawn(reason, write.branch),
      ...(attempt ? [released] : []),
      ...(agent ? [keptWorkDraft({ item: issue, agent, why: reason, link, commit: failure.kept })] : []),
      ...(situation || !agent ? tellPerson(failure, stop) : []),
    ];
  }
  if (write.type === 'open_pull') {
    const reason = `The change is on the branch ${codeSpan(write.branch)}, but its pull request could not be opened. ${why}`;
    const ask = `Let GitHub Actions create pull requests (\`open-autonomy provision\` does), ${retry}`;
    return [...(situation ? [] : [withdrawn(reason, write.branch)]), ...tellPerson(failure, { reason, ask })];
  }
  if (isCritical(write)) {
    return tellPerson(failure, {
      reason: `The checks could not be started. ${why}`,
      ask: `Remove the cause, ${retry}`,
    });
  }
  const reason = `The effect \`${write.type}\` was given up after ${entry.tries} tries. ${why}`;
  const effects: Write[] =
    situation && write.type !== 'status_comment'
      ? [{ type: 'status_comment', item: situation.item.number, body: reason }]
      : [];
  return [{ kind: 'run/effect_failed', issue, agent, reason, evidence: [`record:${entry.record}`], effects }];
}

/**
 * Holds a proposal because a fact could not be read. An outage passes by itself, so only a refusal is worth a comment.
 */
export function unreadableDrafts(
  world: Pick<World, 'index'>,
  item: number,
  state: ThreadState,
  why: string,
  refused: boolean,
): Draft[] {
  const proposal = findProposal(world.index, item);
  const reason = `Nothing is merged while a fact cannot be read. ${why}`;
  if (!proposal || state.last?.reason === reason) return [];
  const effects: Write[] = refused ? [{ type: 'comment', item: proposal.pr ?? item, body: reason }] : [];
  return [{ kind: 'merge_gate/blocked', issue: item, pr: proposal.pr, reason, next: 'wait', effects }];
}

/** An error that is no failure of the host stops its own thread alone, and is reported there once. */
export function faultDrafts({ faulted }: LogIndex, item: number, why: string): Draft[] {
  const signature = failureSignature('fault', [why]);
  if (faulted?.[item] === signature) return [];
  const reason = `An error keeps #${item} from going on. Other work is not affected, and every sweep tries this again.`;
  const body = paragraphs(reason, codeBlock(clip(redact(why), 4000)));
  return [{ kind: 'notice/faulted', issue: item, reason, signature, effects: [{ type: 'comment', item, body }] }];
}
