import type { Agent } from '@open-autonomy/core';
import { findCommand } from '@open-autonomy/core';
import type { Asker } from '../effects/effect-kind.ts';
import type { Note } from '../log/kinds.ts';
import type { ActiveRun } from '../log/log-index.ts';
import type { Draft } from '../log/record.ts';
import { holdSignal } from '../merge/remarks.ts';
import { parseCommand } from '../operator/parse-command.ts';
import { isAdviser, isPlanner, isStrategist, isTriager } from '../shared/roles.ts';
import { isMaintainer, isTrusted, type Situation, sameActor, type World, wholeTimeline } from '../situation.ts';
import { asRead } from '../text/rendered.ts';
import { proposerRuns } from '../thread/state/runs.ts';
import { notBefore } from '../time.ts';
import { describeAgentSource, isMemoryFull, noteDrafts } from './notes.ts';

/** What a run adds to memory. */

const MAX_CORRECTIONS = 3;

/** Among a run's sources, it says that the agent read other items, which anybody may have written. */
export const LOOKED_UP = 'looked-up';

/** Whether all that the run was shown of its thread was written by maintainers. A run without one sees many. */
function readOnlyMaintainers(situation: Situation, agent: Agent, run: ActiveRun, sources: readonly string[]): boolean {
  const { item, pull, parent, self, crowded, profile } = situation;
  const { comments, reviews, commitComments } = wholeTimeline(situation);
  const authors = [pull ?? [], comments, reviews, commitComments].flat().map(({ author }) => author);
  const wasDeleted = (source: string): boolean =>
    source.startsWith('comment:') && !comments.some(({ id }) => source === `comment:${id}`);
  const seesOthers = isAdviser(agent) || isTriager(profile, agent) || isPlanner(profile, agent) || isStrategist(agent);
  return (
    !(seesOthers || crowded || run.request.cause === 'public' || sources.some(wasDeleted)) &&
    !sources.includes(LOOKED_UP) &&
    (parent ? readOnlyMaintainers(parent, agent, run, []) : isTrusted(situation, item.author)) &&
    authors.every((author) => sameActor(author, self) || isTrusted(situation, author))
  );
}

/** What maintainers said of the last attempt, before they asked for this one. */
function listCorrections(situation: Situation, run: ActiveRun): Omit<Note, 'id'>[] {
  const earlier = proposerRuns(situation.state).findLast(({ id }) => id !== run.admission);
  if (!earlier || !run.proposal || run.request.cause !== 'person') return [];
  // Learn nothing if an agent has asked a question since, because an answer means nothing without its question.
  if (situation.state.people.questions.some(({ seq }) => seq > earlier.seq)) return [];
  const { comments, reviews } = wholeTimeline(situation);
  const startsWork = (word: string): boolean =>
    word === run.agent.toLowerCase() || ['task', 'answer'].includes(findCommand(word)?.words ?? '');
  const wordsOf = (body: string): string => {
    // Drop quoted lines, since they are somebody else's words.
    const own = body.replace(/^ {0,3}>.*/gm, '');
    const command = parseCommand(own);
    if (!command && holdSignal(own)) return '';
    if (!command) return asRead(situation.wording, own, { keepsTags: true }).trim();
    return startsWork(command.word) ? command.text.replace(/^--reset\s*/, '') : '';
  };
  return [
    ...comments.map((comment) => ({ ...comment, at: comment.createdAt })),
    ...reviews.filter(({ state }) => state !== 'approved'),
  ]
    .filter(
      ({ author, at }) =>
        isMaintainer(situation, author) && notBefore(at, earlier.created_at) && notBefore(run.startedAt, at),
    )
    .map(({ author, body }) => ({
      text: wordsOf(body),
      source: `a correction by ${author.login} on #${run.item}`,
      isApproved: true,
    }))
    .filter(({ text }) => text !== '')
    .slice(-MAX_CORRECTIONS);
}

export function learningDrafts(
  { index }: World,
  situation: Situation | undefined,
  { agent, run }: Asker,
  notes: readonly string[],
  sources: readonly string[],
): Draft[] {
  const isApproved = !!situation && readOnlyMaintainers(situation, agent, run, sources);
  const source = describeAgentSource(agent.name, run.item, run.run.id);
  const all = [
    ...(situation && !isMemoryFull(index) ? listCorrections(situation, run) : []),
    ...notes.map((text) => ({ text, source, isApproved })),
  ];
  return all.flatMap((note) => noteDrafts(index, note));
}
