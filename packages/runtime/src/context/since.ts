import type { Agent } from '@open-autonomy/core';
import type { ActiveRun, CodeComment, Situation } from '@open-autonomy/gates';
import { codeSpan, oneLine, openThreads, owesReplies, proposerRuns, shortSha } from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import { CHARS } from './limits.ts';
import type { Section } from './section.ts';
import { quoted, section } from './section.ts';

/** What a proposer is told of the answers to its earlier work. */

const MAX_COMMITS = 50;

export function reviewSections(situation: Situation, run: ActiveRun, lineComments: CodeComment[]): Section[] {
  const ids = owesReplies(situation, run) ? [...openThreads(situation, lineComments, run.startedAt).keys()] : [];
  const ask = `Deal with each of these comments above, and say what you did in \`replies\`: ${ids.map(codeSpan).join(', ')}. A \`suggestion\` block is the text that should replace the lines which its comment is on.`;
  return section('Comments to answer', ids.length > 0 && ask, 'review-threads');
}

export function declinedSections({ index }: Pass, agent: Agent): Section[] {
  const lines = index.declined
    .filter((one) => one.agent === agent.name)
    .map(({ pr, title, why }) => `#${pr} ${title}\n  ${why || 'No reason was given.'}`);
  return section(
    'Your proposals that were closed',
    lines.length > 0 &&
      quoted('Do not propose these again. What the maintainers said:', lines.join('\n'), CHARS.feedback),
    'declined',
  );
}

export async function landedSections(
  { job }: Pass,
  run: ActiveRun,
  situation: Situation | undefined,
): Promise<Section[]> {
  const earlier = situation && proposerRuns(situation.state).findLast(({ id }) => id !== run.admission);
  const since = run.since ?? earlier?.detail.assignment.base;
  if (!since || since === run.base) return [];
  const commits = await job.repository.recentCommits(run.base, MAX_COMMITS);
  const end = commits.findIndex(({ sha }) => sha === since);
  const lines = commits
    .slice(0, end < 0 ? undefined : end)
    .map(({ sha, message }) => `${shortSha(sha)} ${oneLine(message.split('\n', 1)[0] ?? '', 150)}`);
  return section(
    'What has landed since your last run',
    quoted(end < 0 ? `The newest ${lines.length}:` : 'Newest first:', lines.join('\n'), CHARS.listing),
    'landed',
  );
}
