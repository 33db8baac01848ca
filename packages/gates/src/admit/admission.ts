import { type Agent, resolveBudget } from '@open-autonomy/core';
import type { Actor, Edit } from '../facts.ts';
import type { Assignment, LaunchRequest } from '../log/kinds.ts';
import { findProposal, pendingLaunch, toRequest } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { takeOverDrafts } from '../others/take-over.ts';
import { listClaims } from '../shared/claims.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { findPause } from '../shared/pause.ts';
import { isProposer, isReviewer } from '../shared/roles.ts';
import { topicsIn } from '../shared/topics.ts';
import { isTrusted, type Situation, sameActor, textDigest, type World } from '../situation.ts';
import { findCentsLeft } from '../split/inherited.ts';
import { advise } from '../text/advice.ts';
import { visibleText } from '../text/rendered.ts';
import { keptWork } from '../thread/state/proposal.ts';
import { clearStop, stopThread } from '../thread/stops.ts';
import { notBefore } from '../time.ts';
import type { RunIdentity, Write } from '../writes/write.ts';
import { capacityWait } from './capacity.ts';
import { grantBudget } from './daily-budget.ts';
import { itemlessRefusal, readySince } from './intake.ts';
import { launchRefusal, type Refusal, stoppedReason } from './launch.ts';

/** What started this run of an agent's workflow. */
export interface Arrival {
  kind: 'dispatch' | 'cron' | 'event';
  actor: Actor;
  /** Whether the actor has write access, or is a bot that the policy lists. */
  trusted: boolean;
  /** The event's name, for an event. */
  event?: string | undefined;
  params?: Record<string, string> | undefined;
}

export interface AdmissionFacts {
  world: World;
  situation: Situation | undefined;
  agent: Agent;
  arrival: Arrival;
  run: RunIdentity;
  base: string;
  pad?: string | undefined;
  /** The edits of the item's text. They are read only where no maintainer wrote that text. */
  edits?: Edit[] | undefined;
  backlog?: Assignment['backlog'];
  /** Why a run without an item would have nothing to do. */
  idle?: string | undefined;
  /** A branch has the name of the folder that proposals go into. */
  branchInTheWay?: boolean;
}

export interface Admission {
  outcome: 'admitted' | 'queued' | 'refused';
  reason: string;
  drafts: Draft[];
}

/** The events without an item that take no write access to cause. */
const OPEN_TO_ANYONE = ['discussion', 'discussion_comment', 'fork', 'watch', 'gollum'];

/** Whose authority this run has. A string says why it has none. */
function findAuthority({ world, situation, agent, arrival }: AdmissionFacts): LaunchRequest | string {
  const asked = { by: arrival.actor.login, at: world.now, params: arrival.params };
  const pending = pendingLaunch(world.index, agent.name, situation?.item.number ?? null);
  if (arrival.kind !== 'dispatch') return pending ? toRequest(pending) : { ...asked, cause: 'trigger' };
  if (!sameActor(arrival.actor, world.self)) {
    return arrival.trusted ? { ...asked, cause: 'person' } : `${arrival.actor.login} does not have write access.`;
  }
  if (pending) return toRequest(pending);
  const someActDirectly = world.directActors.some((name) => world.index.runs.some((run) => run.agent === name));
  return someActDirectly
    ? { ...asked, cause: 'agent' }
    : 'No launch is on record for this run, or another run took it.';
}

/**
 * Refuses a proposer if an outsider has edited the issue since a maintainer authorised the work. A later edit by a
 * maintainer does not clear that.
 */
function editRefusal(
  situation: Situation,
  { agent, edits = [] }: AdmissionFacts,
  request: LaunchRequest,
): Refusal | undefined {
  const written = situation.parent ?? situation;
  const edit = edits.findLast(({ by }) => !isTrusted(situation, by));
  if (!edit || !isProposer(agent) || situation.item.kind === 'pull' || situation.policy.autonomy.intake === 'anyone')
    return undefined;
  const vouched = [
    ...[situation, written].flatMap((one) => [readySince(one), ...one.state.runs.vouchedAt]),
    request.cause === 'person' ? request.at : undefined,
  ];
  if (vouched.some((at) => at !== undefined && !notBefore(edit.at, at))) return undefined;
  const reason = `${edit.by.login} edited ${situation.parent ? `#${written.item.number}` : 'the issue'} after a maintainer authorised the work.`;
  const ask = `Read the new text, then ${advise(situation, agent.name)}.`;
  return { reason, stop: { state: 'human-required', reason, ask, resume: agent.name } };
}

function findRefusal(facts: AdmissionFacts, request: LaunchRequest): Refusal | undefined {
  const { world, situation, agent } = facts;
  if (facts.branchInTheWay) {
    const reason = 'A branch is named `agent`, so git cannot make the branches `agent/…` that proposals need.';
    return {
      reason,
      stop: {
        state: 'human-required',
        reason,
        ask: `Rename it, then ${advise(situation ?? world, 'retry')}.`,
        resume: agent.name,
      },
    };
  }
  if (situation) {
    const inLoop = isProposer(agent) || isReviewer(agent);
    const stopped = inLoop && !restarts(facts) && request.cause !== 'public' && stoppedReason(situation);
    const refusal = launchRefusal(situation, agent, request) ?? editRefusal(situation, facts, request);
    return refusal ?? (stopped ? { reason: stopped } : undefined);
  }
  if (world.repoPause) return { reason: world.repoPause };
  if (facts.idle && !request.note) return { reason: facts.idle };
  if (isReviewer(agent)) return { reason: `${agent.name} needs a pull request. Give its number as \`issue_number\`.` };
  if (!isProposer(agent)) return undefined;
  const { event = '', trusted, kind } = facts.arrival;
  // An untrusted dispatch with no launch on record counts as an outsider's, since an agent that acts directly can
  // dispatch a workflow with any parameters.
  const byOutsider =
    !trusted &&
    (OPEN_TO_ANYONE.includes(event) || (kind === 'dispatch' && !pendingLaunch(world.index, agent.name, null)));
  const unauthorised = itemlessRefusal(world.policy, agent, request, byOutsider);
  if (unauthorised) return { reason: unauthorised };
  const level = resolveLevel(world.policy, []);
  if (!reaches(level, 'develop-only') && !agent.capabilities.some(({ name }) => name === 'tasks:author')) {
    return { reason: `${agent.name} may not run: ${describeLevel(level)}.` };
  }
  const open = Object.values(world.index.proposals).find(({ agent: by, item, pr }) => by === agent.name && item === pr);
  return open && { reason: `The last proposal of ${agent.name}, #${open.pr}, is still open.` };
}

/** Whether this run restarts the work. A maintainer's own dispatch does, because it is new input, as a command is. */
function restarts({ arrival, world }: AdmissionFacts): boolean {
  return arrival.kind === 'dispatch' && arrival.trusted && !sameActor(arrival.actor, world.self);
}

function buildAssignment(
  { world, situation, agent, run, base, backlog }: AdmissionFacts,
  request: LaunchRequest,
): Assignment {
  const assignment: Assignment = {
    run,
    request,
    base,
    backlog,
    metered: agent.behavior.kind === 'skill',
    since: situation ? undefined : world.index.lastBase[agent.name],
  };
  if (situation) assignment.text = textDigest(situation);
  if (!isProposer(agent)) return assignment;
  if (!situation) {
    const branch = `agent/${agent.name}-${run.id}-${run.attempt}`;
    return { ...assignment, proposal: { branch, start: base, merge: false, fresh: true } };
  }
  const { item, pull, state } = situation;
  const known = findProposal(world.index, item.number) ?? pull;
  const published = state.branch.accepted.at(-1);
  const kept = keptWork(state);
  const start = pull?.headSha ?? (known && published?.subject.head_sha) ?? base;
  const conflicted = pull?.mergeable === 'conflict' || !!state.branch.hasConflict;
  const merge = !!known && conflicted && !pull?.fromFork;
  // Kept work is not used to resolve a conflict if something was pushed after it, since the kept commit lacks that
  // push.
  const isUsable = kept?.agent === agent.name && !(merge && kept.seq < (published?.seq ?? 0));
  return {
    ...assignment,
    topics: topicsIn(world.policy, [visibleText(item.title), ...item.labels]),
    claims: request.cause === 'person' ? listClaims(situation) : undefined,
    proposal: {
      branch: known?.branch ?? `agent/issue-${item.number}`,
      start,
      merge,
      onlySuggests: pull?.fromFork || undefined,
      fresh: !known,
      kept: isUsable ? kept.detail.kept : undefined,
    },
  };
}

/** Authority, then pause, level and attempts, then capacity. */
export function decideAdmission(facts: AdmissionFacts): Admission {
  const { world, situation, agent } = facts;
  const request = findAuthority(facts);
  if (typeof request === 'string') return { outcome: 'refused', reason: request, drafts: [] };

  const item = situation?.item.number ?? null;
  const pending = pendingLaunch(world.index, agent.name, item);
  const about = { issue: item, pr: situation?.pull?.number, agent: agent.name };
  const show = (body: string): Write[] => (item === null ? [] : [{ type: 'status_comment', item, body }]);
  const cleared =
    situation && restarts(facts) ? clearStop(situation, request.by, `${request.by} started ${agent.name}.`) : [];
  const own = agent.behavior.kind === 'skill' ? resolveBudget(world.policy, agent).max_usd_cents : undefined;
  const wants = own && Math.max(1, Math.min(own, findCentsLeft(world, item) ?? own));
  const queue = (why: string, first: Draft[]): Admission => {
    const reason = `${agent.name} is queued. ${why}`;
    const queued: Draft = {
      kind: 'dispatch/queued',
      ...about,
      reason,
      detail: { request, wants },
      effects: show(reason),
    };
    return { outcome: 'queued', reason, drafts: pending?.state === 'queued' ? first : [...first, queued] };
  };
  if (world.repoPause && pending) return queue(world.repoPause, []);

  const refusal = findRefusal(facts, request);
  if (refusal) {
    const { reason, stop } = refusal;
    const last = situation?.state.runs.last;
    // Detect a refusal that says nothing new, or a paused schedule would write a record at every tick.
    const unchanged = !pending && (situation ? last?.reason === reason : facts.arrival.kind === 'cron');
    const effects = stop ? [] : show(`${agent.name} did not start. ${reason}`);
    const ending = pending && situation && findPause(situation) ? 'paused' : undefined;
    const refused: Draft = { kind: 'dispatch/refused', ...about, reason, detail: { request, ending }, effects };
    const drafts = [...(unchanged ? [] : [refused]), ...(stop && situation ? stopThread(situation, stop) : [])];
    return { outcome: 'refused', reason, drafts };
  }

  const twin = world.index.runs.some((run) => run.agent === agent.name && run.item === item);
  if (twin && !pending && request.cause === 'trigger') {
    return { outcome: 'refused', reason: `${agent.name} is already at work on it.`, drafts: [] };
  }
  const wait = capacityWait(world, agent, item, world.index.runs);
  if (wait) return queue(wait, cleared);
  const grant = wants === undefined ? undefined : grantBudget(world, wants);
  if (grant?.kind === 'wait') return queue(grant.reason, cleared);

  const max = world.policy.autonomy.max_develop_attempts;
  const attempt =
    situation && isProposer(agent) && !request.inReview
      ? { kind: 'develop' as const, index: situation.state.runs.attemptsUsed + 1, max }
      : null;
  const reason = `${agent.name} is at work${attempt ? `, attempt ${attempt.index} of ${max}` : ''}.`;
  const admitted: Draft = {
    kind: 'dispatch/admitted',
    ...about,
    head: situation?.pull?.headSha,
    attempt,
    reason,
    evidence: [`cause:${request.cause}`, `by:${request.by}`],
    next: 'work',
    detail: {
      assignment: { ...buildAssignment(facts, request), reserved: grant?.cents, pad: wants ? facts.pad : undefined },
    },
  };
  return {
    outcome: 'admitted',
    reason,
    drafts: [
      ...cleared,
      ...(situation && isProposer(agent)
        ? takeOverDrafts(situation, agent, `${request.by} asked ${agent.name} to mend it.`)
        : []),
      admitted,
    ],
  };
}
