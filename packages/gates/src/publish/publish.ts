import type { Agent } from '@open-autonomy/core';
import { plural } from '@open-autonomy/core';
import { changeWords } from '../admit/attempts.ts';
import type { FileDiff, PathChange, Pull } from '../facts.ts';
import { citePaths } from '../log/citations.ts';
import type { ActiveRun } from '../log/log-index.ts';
import type { DecisionRecord, Draft } from '../log/record.ts';
import { describeBlockedHosts } from '../results/blocked-hosts.ts';
import type { AgentResult } from '../results/result.ts';
import { allLabels, type Situation, type World } from '../situation.ts';
import { advise } from '../text/advice.ts';
import { plainTitle } from '../text/commit-message.ts';
import { digestChange } from '../text/digest.ts';
import { failureSignature } from '../text/failure.ts';
import { clip, codeBlock, oneLine, paragraphs, shortSha } from '../text/format.ts';
import { findHead } from '../thread/state/heads.ts';
import { stopThread } from '../thread/stops.ts';
import type { Write } from '../writes/write.ts';
import { isOurDescription } from './description.ts';
import { publishRefusal } from './paths.ts';

/** Our own commit of a proposer's tree, with all that the agents have changed, or why there can be none. */
export type Change = { sha: string; tree: string; changes: PathChange[]; diff: FileDiff[] } | { fault: string };

export interface Publication {
  world: World;
  situation: Situation | undefined;
  agent: Agent;
  run: ActiveRun;
  result: AgentResult;
  change: Change | undefined;
  /** Paths that the agent changed, and that the commit cannot hold. */
  omitted?: string[] | undefined;
  blockedHosts?: string[] | undefined;
  /** Where a person finds the files of the run. */
  link: string;
}

export function proposalTitle(
  situation: Situation | undefined,
  { title, summary }: Pick<AgentResult, 'title' | 'summary'>,
): string {
  return plainTitle(title ?? situation?.pull?.title ?? situation?.item.title ?? summary.trim().split('\n', 1)[0] ?? '');
}

/** Updates the pull request's title, unless a maintainer has changed it. */
function retitle({ state, pull }: Situation, title: string): Write[] {
  const given = state.branch.accepted.flatMap(({ effects }) => effects);
  const isOurTitle = given.some((effect) => 'title' in effect && effect.title === pull?.title);
  return pull && isOurTitle && pull.title !== title ? [{ type: 'edit_issue', item: pull.number, title }] : [];
}

function reject({ situation, agent, run }: Publication, reason: string, blocked: boolean): Draft[] {
  const signature = failureSignature('publish', [reason]);
  const rejected: Draft = {
    kind: 'publish/rejected',
    issue: run.item,
    pr: run.pr,
    agent: agent.name,
    attempt: run.attempt,
    reason,
    signature,
  };
  // A change that no test can prove goes on to a maintainer as it is.
  const wasAskedForTest = !blocked && situation && findHead(situation.state, run.head ?? '').wasSentBackForTest;
  if (!situation || wasAskedForTest) return [rejected];
  const again = `${advise(situation, changeWords(situation))} with what should be different`;
  const isRed = findHead(situation.state, run.head ?? '').round?.verdict?.decision === 'failed';
  const stop = blocked
    ? { state: 'policy-blocked' as const, ask: `Make that change by hand, or ${again}.` }
    : {
        state: 'human-required' as const,
        ask: `${isRed ? 'Its checks still fail. ' : ''}Decide whether this still needs a change. If so, ${again}.`,
      };
  return [rejected, ...stopThread(situation, { ...stop, reason, signature, resume: agent.name })];
}

const REPEATS = 'made the same change as';
/** The longest patch that is shown in a comment, which holds 65,536 characters. */
const MAX_SUGGESTION_CHARS = 45_000;

/** Whether work that is not published is of use to nobody, or has reached its reader in another way. */
export function needsNoKeeping({ stage, decision, reason }: DecisionRecord): boolean {
  return (stage === 'publish' && ['accepted', 'suggested'].includes(decision)) || reason.includes(REPEATS);
}

/** Offers the change as a patch in a comment, since no job can push to a fork. */
function suggestionDraft({ agent, run, result, link }: Publication, pull: Pull, diff: FileDiff[]): Draft {
  const patch = diff.map((file) => file.patch).join('');
  const isShown = patch.length <= MAX_SUGGESTION_CHARS && !diff.some(({ unreadable }) => unreadable);
  const reason = `${agent.name} suggests a patch for ${shortSha(run.proposal?.start ?? '')}, since it cannot push to a fork.`;
  const how = isShown
    ? paragraphs('Apply it with `git apply`:', codeBlock(patch, 'diff'))
    : `It is \`change.patch\`, with the files of its run: ${link}`;
  const effects: Write[] = [
    { type: 'comment', item: pull.number, body: paragraphs(reason, clip(result.summary, 5000), how) },
  ];
  return { kind: 'publish/suggested', issue: run.item, pr: run.pr, agent: agent.name, reason, effects };
}

/** Judges a proposer's change. Nothing is pushed that this does not accept. */
export function decidePublication(publication: Publication): Draft[] {
  const { world, situation, agent, run, result, change } = publication;
  if (!run.proposal) return [];
  if (change && 'fault' in change) return reject(publication, change.fault, true);
  if (!change || change.changes.length === 0) {
    return situation
      ? reject(publication, `${agent.name} made no change. It says: ${oneLine(result.summary, 1000)}`, false)
      : [];
  }
  const refusal = publishRefusal(world, agent, situation ? allLabels(situation) : [], change.changes);
  if (refusal) return reject(publication, refusal, true);

  const { state, item, pull } = situation ?? {};
  const { branch, start, fresh } = run.proposal;
  if (item?.state === 'closed' || (run.pr !== null && pull?.state !== 'open')) {
    const reason = `#${run.pr ?? run.item} was closed while ${agent.name} was at work.`;
    return [{ kind: 'publish/rejected', issue: run.item, pr: run.pr, agent: agent.name, reason }];
  }
  if (run.proposal.onlySuggests && pull) return [suggestionDraft(publication, pull, change.diff)];
  const digest = digestChange(change.diff);
  // Reject a change that was declined before, unless a maintainer asked again on the issue and so may have changed
  // their mind.
  const declined =
    situation && run.request.cause === 'person' ? undefined : world.index.declined.find((one) => one.change === digest);
  if (declined) return reject(publication, `${agent.name} ${REPEATS} #${declined.pr}, which was closed.`, false);
  // Resolving a conflict in favour of the proposal can give the tree that it had before.
  if (!run.proposal.merge && state?.proposal.trees.includes(change.tree)) {
    return reject(publication, `${agent.name} went back to a change that it had already proposed.`, false);
  }

  const { sha, tree } = change;
  const previous = fresh ? undefined : start;
  const blocked = describeBlockedHosts(world, agent.name, publication.blockedHosts);
  const description = {
    body: paragraphs(result.summary, blocked),
    closes: item?.kind === 'issue' ? item.number : null,
  };
  const title = proposalTitle(situation, result);
  const describes = situation && pull && isOurDescription(situation, pull);
  const pushed = paragraphs(
    `${agent.name} pushed ${shortSha(sha)}.`,
    !describes && description.body,
    result.plan && `**Different this time:** ${result.plan}`,
  );
  const announce: Write[] = pull
    ? [
        { type: 'standing_comment', name: 'pushed', item: pull.number, body: pushed },
        ...(describes ? [{ type: 'describe_pull' as const, pull: pull.number, ...description }] : []),
      ]
    : [{ type: 'open_pull', branch, sha, title, ...description, labels: world.policy.merge.labels }];
  return [
    {
      kind: 'publish/accepted',
      issue: run.item,
      pr: run.pr,
      head: sha,
      agent: agent.name,
      attempt: run.attempt,
      reason: `The change of ${agent.name} touches ${plural(change.changes.length, 'permitted path')}, and goes to \`${branch}\`.`,
      evidence: citePaths(change.changes),
      next: 'ci',
      detail: { branch, tree, previous, omitted: publication.omitted, change: digest, summary: result.summary },
      effects: [
        { type: 'push', branch, sha, expected: previous },
        ...announce,
        ...(situation ? retitle(situation, title) : []),
      ],
    },
  ];
}
