/** A failing goal has one issue, and the ordinary loop takes it from there. */
import {
  type Actor,
  bullets,
  codeBlock,
  codeSpan,
  type Draft,
  digest,
  findProposal,
  type Item,
  logExcerpt,
  paragraphs,
  reaches,
  readMarker,
  resolveLevel,
  sameActor,
  shortSha,
  type ThreadState,
  type World,
  type Write,
} from '@open-autonomy/gates';
import type { Reading } from './fitness.ts';
import { GOALS_FILE, type Goal } from './goals-file.ts';
import { PROGRAM_FILE, type Program } from './program-file.ts';

export interface MeasuredGoal {
  goal: Goal;
  reading: Reading;
  /** The goal's newest issue. */
  filed: { issue: Item; state: ThreadState } | undefined;
}

/** The marker of a goal's issue. It holds a digest, because a goal's name may have letters that a marker may not. */
export function goalMarker(id: string): string {
  return `goal:${digest(id)}`;
}

/** The goal that we filed an issue for. Anybody can type a marker, so the author counts too. */
export function goalOfIssue(self: Actor, goals: readonly Goal[], { author, body }: Item): Goal | undefined {
  const marker = sameActor(author, self) ? readMarker(body) : undefined;
  return marker?.startsWith('goal:') ? goals.find(({ id }) => goalMarker(id) === marker) : undefined;
}

function goalIssue(goal: Goal, reading: Reading, program: Program): { title: string; body: string; marker: string } {
  const list = (names: readonly string[]): string => names.map(codeSpan).join(', ');
  const terms = [
    'The check above passes, and every goal that passes now still does.',
    `The change stays within ${list(program.mutable)}, and touches at most ${program.maxFiles} files.`,
    `It leaves alone ${list([GOALS_FILE, PROGRAM_FILE, ...program.immutable])} and the scripts that the checks run.`,
    ...(program.validation.length > 0 ? [`These pass: ${list(program.validation)}.`] : []),
  ];
  const body = paragraphs(
    `The goal ${codeSpan(goal.id)} (weight ${goal.weight}) of ${GOALS_FILE} is not met.`,
    goal.description,
    '### Check',
    codeBlock(goal.check, 'sh'),
    codeBlock(logExcerpt(reading.output) || '(no output)'),
    '### Done when',
    bullets(terms),
    program.guidance && `### Guidance\n\n${program.guidance}`,
  );
  return { title: `Meet the goal ${goal.id}`, body, marker: goalMarker(goal.id) };
}

function listDrafts(world: World, program: Program, commit: string, { goal, reading, filed }: MeasuredGoal): Draft[] {
  const name = `The goal ${codeSpan(goal.id)}`;
  if (reading.state === 'failed') {
    // File a new issue only if the last one was closed as met. An issue that a person closed is a "no", which stands
    // until they reopen it.
    const settled = filed?.issue.state === 'closed' && filed.state.triage.isMet;
    if (filed && !settled) return [];
    const labels = [`${world.policy.planner.issue_origin_label_prefix}goals`];
    const effects: Write[] = [{ type: 'create_issue', ...goalIssue(goal, reading, program), labels }];
    return [
      { kind: 'run/effects', issue: null, reason: `${name} fails on ${shortSha(commit)}, and gets an issue.`, effects },
    ];
  }
  if (reading.state !== 'passed' || filed?.issue.state !== 'open') return [];
  const item = filed.issue.number;
  if (findProposal(world.index, item) || world.index.runs.some((run) => run.item === item)) return [];
  const reason = `${name} is met on ${shortSha(commit)}, so nothing is left to do.`;
  const effects: Write[] = [
    { type: 'comment', item, body: reason },
    { type: 'close', item, reason: 'completed' },
  ];
  return [{ kind: 'plan/met', issue: item, reason, effects }];
}

export function mayFileGoals({ policy, repoPause }: World): boolean {
  return !repoPause && reaches(resolveLevel(policy, []), 'pm-comment');
}

/** Files the heaviest first, and closes the issues of goals that are met. A check that gave no answer does neither. */
export function goalDrafts(world: World, program: Program, commit: string, goals: readonly MeasuredGoal[]): Draft[] {
  return goals
    .toSorted((one, other) => other.goal.weight - one.goal.weight)
    .flatMap((measured) => listDrafts(world, program, commit, measured));
}
