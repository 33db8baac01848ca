/** Which issues need the triager's model. An issue on which people said nothing new never does. */

import { findCommand } from '@open-autonomy/core';
import { plannedAs } from '../admit/intake.ts';
import { launchRefusal, requestRun } from '../admit/launch.ts';
import type { Comment, Item } from '../facts.ts';
import type { History } from '../log/history.ts';
import type { LaunchRequest, SeenIssue } from '../log/kinds.ts';
import { pendingWrites } from '../log/log-index.ts';
import { type DecisionRecord, type Draft, is } from '../log/record.ts';
import { seeIssues } from '../log/seen.ts';
import { parseCommand } from '../operator/parse-command.ts';
import { isParkingLabel, LABEL } from '../shared/labels.ts';
import { findItemPause, findPause } from '../shared/pause.ts';
import { findDeveloper } from '../shared/roles.ts';
import { isTrusted, type Situation, sameActor, textDigest, type World } from '../situation.ts';
import { digest } from '../text/digest.ts';
import { readMarker } from '../text/marker.ts';
import { showsOurStop } from '../thread/stops.ts';
import { notBefore } from '../time.ts';

export interface Candidate {
  item: Item;
  /** The open issues that it says it depends on. */
  waitsOn: number[];
  stamp: string;
}

/** Changes whenever the issue, or a rule that decides its fate, may have. It needs only the issue's listing. */
export function stampIssue({ policy }: World, item: Item, waitsOn: readonly number[] = []): string {
  const { level, levels, intake } = policy.autonomy;
  return digest(item.updatedAt, item.commentCount, item.labels, item.title, item.body, waitsOn, level, levels, intake);
}

const DEPENDENCY_LINE = /^[\s*_-]{0,9}(?:depends on|blocked by)\b.*/gim;

export function hasDependencies({ body }: Item): boolean {
  return body.match(DEPENDENCY_LINE) !== null;
}

function dependencyFinder({ self }: World, open: readonly Item[]): (item: Item) => number[] {
  const byName = new Map<string, number>();
  for (const item of open) {
    byName.set(`#${item.number}`, item.number);
    const planned = plannedAs(self, item);
    if (planned) byName.set(`\`${planned.id}\``, item.number);
  }
  return ({ body, number }) =>
    (body.match(DEPENDENCY_LINE) ?? [])
      .flatMap((line) => line.match(/#\d+|`[^`]+`/g) ?? [])
      .flatMap((name) => byName.get(name) ?? [])
      .filter((other) => other !== number);
}

/**
 * Whether triage skips this issue. Our reports and questions are no work for anybody, and a split issue and its parts
 * go on by rule.
 */
export function needsNoTriage({ self, index }: World, item: Item): boolean {
  if (index.splits[item.number]) return true;
  return sameActor(item.author, self) && !/^(?:roadmap|effect|goal|found):/.test(readMarker(item.body) ?? 'effect:');
}

/** The open issues that changed since they were last looked at, and that no agent is busy with. */
export function changedIssues(world: World, open: readonly Item[]): Candidate[] {
  const { index } = world;
  const closing = pendingWrites(index).filter((effect) => effect.type === 'close');
  const busy = new Set([...index.runs, ...index.launches, ...closing].map(({ item }) => item));
  const dependencies = dependencyFinder(world, open);
  return open
    .filter((item) => item.kind === 'issue' && !busy.has(item.number) && !needsNoTriage(world, item))
    .map((item) => ({ item, waitsOn: dependencies(item) }))
    .map(({ item, waitsOn }) => ({ item, waitsOn, stamp: stampIssue(world, item, waitsOn) }))
    .filter(({ item, stamp }) => index.triaged[item.number]?.stamp !== stamp);
}

/** What people said, less commands that tell the triager nothing. */
function remarks({ timeline, self }: Situation): Comment[] {
  const tells = (body: string): boolean => {
    const command = parseCommand(body);
    return !command || findCommand(command.word)?.words === 'answer';
  };
  return timeline.comments.filter(({ author, body }) => !sameActor(author, self) && !author.bot && tells(body));
}

/** A digest of all that people have put on an issue. */
export function digestInput(situation: Situation): string {
  const { item, timeline, self } = situation;
  const labelling = timeline.labelEvents.filter(({ actor }) => !sameActor(actor, self));
  // Leave out bystanders' remarks. They can move nothing, so they must not cost a model run.
  const said = remarks(situation)
    .filter(({ author }) => isTrusted(situation, author) || sameActor(author, item.author))
    .map(({ id, body }) => [id, body]);
  return digest(
    item.title,
    item.body,
    said,
    labelling.map(({ action, label }) => [action, label]),
  );
}

/** Who has said something since a record, among those whose word can move this issue. */
export function newWordSince(situation: Situation, record: DecisionRecord, authorCounts = false): string | undefined {
  const counts = ({ author }: Comment): boolean =>
    isTrusted(situation, author) || (authorCounts && sameActor(author, situation.item.author));
  return remarks(situation).findLast((comment) => counts(comment) && notBefore(comment.createdAt, record.created_at))
    ?.author.login;
}

/** The person whose new input lets the triager lift the stop. Approvals and questions take their own commands. */
export function stopLifter(situation: Situation, stop: DecisionRecord<'escalation'>): string | undefined {
  if (is(stop, 'escalation/needs-info')) {
    const { questionedText } = situation.state.triage;
    const edited = questionedText !== undefined && questionedText !== textDigest(situation);
    return newWordSince(situation, stop, true) ?? (edited ? situation.item.author.login : undefined);
  }
  const open = is(
    stop,
    'escalation/human-required',
    'escalation/ci-repeated-failure',
    'escalation/review-repeated-failure',
  );
  const { awaits, question, askedBy, resume } = stop.detail;
  return open && !awaits && !question && !(askedBy && resume) ? newWordSince(situation, stop) : undefined;
}

/** Says on the issue why it waits. With `input`, it is not looked at again until that changes. */
export function waitingDrafts(situation: Situation, agent: string, why: string, input?: string): Draft[] {
  const { state, item } = situation;
  const reason = `Waiting: ${why}`;
  const last = state.triage.last;
  if (last?.reason === reason && last.detail.input === input) return [];
  const effects = [{ type: 'status_comment' as const, item: item.number, body: reason }];
  return [
    {
      kind: 'pm_triage/wait',
      issue: item.number,
      agent,
      reason,
      detail: input === undefined ? {} : { input },
      effects,
    },
  ];
}

/** Starts the developer on an earlier verdict that the policy refused then and allows now, without a second triage. */
function lateLaunch(situation: Situation, agent: string): Draft[] {
  const { state, profile, now } = situation;
  const triage = state.triage.last;
  const developer = findDeveloper(profile);
  if (!developer || triage?.decision !== 'develop' || state.triage.isFollowedUp) return [];
  const request: LaunchRequest = { cause: 'agent', by: agent, at: now };
  return launchRefusal(situation, developer, request)
    ? []
    : requestRun(situation, developer, request, `The policy now lets the triage of ${agent} take effect.`);
}

/** Gives `input` when the model must look at the issue, and otherwise the drafts that deal with it. */
export function screenIssue(
  situation: Situation,
  agent: string,
  waitsOn: readonly number[],
): { input: string } | { drafts: Draft[] } {
  const { item, policy, index, state } = situation;
  const input = digestInput(situation);
  const stop = state.stint.stop;
  if (stop && !stopLifter(situation, stop)) return { drafts: [] };

  const parked = findItemPause(situation)
    ? LABEL.paused
    : item.labels.find((label) => isParkingLabel(policy, label) && !showsOurStop(situation, label));
  const unchanged = index.triaged[item.number]?.input === input;
  if (parked && !unchanged) {
    return {
      drafts: waitingDrafts(
        situation,
        agent,
        `the label \`${parked}\` keeps agents from starting work. A maintainer can remove it, or give a command.`,
        // Digest the label too, since `input` stays the same when a command has us take the label off.
        digest(input, parked),
      ),
    };
  }
  if (waitsOn.length > 0 && !parked) {
    const others = waitsOn.map((number) => `#${number}`).join(', ');
    return { drafts: waitingDrafts(situation, agent, `it depends on ${others}, still open.`, digest(input, waitsOn)) };
  }
  return unchanged ? { drafts: parked || stop ? [] : lateLaunch(situation, agent) } : { input };
}

/**
 * Marks an issue that the triager was shown as seen, even without a verdict, or the next sweep would pay for it again.
 */
export function passedOverDrafts(
  situation: Situation | undefined,
  agent: string,
  { item, input }: SeenIssue,
  recorded: History,
): Draft[] {
  // A paused issue stays unseen: its verdict was refused, so it needs another once the pause ends.
  if (situation && findPause(situation)) return [];
  // Only a record that says what becomes of the issue is a verdict. A label, a remark or a refused effect is not.
  const isVerdict = (record: DecisionRecord): boolean =>
    record.effects.some(({ type }) => type === 'close') || is(record, 'pm_triage', 'dispatch/requested', 'escalation');
  if (situation?.item.state !== 'open' || recorded.some((record) => record.issue === item && isVerdict(record)))
    return seeIssues([{ item, input }]);
  return waitingDrafts(situation, agent, `${agent} gave no verdict. A new comment has it triaged again.`, input);
}
