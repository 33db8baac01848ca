/** Changes to GOALS.md that leave every other line as its author wrote it. */
import { UserError } from '@open-autonomy/core';
import { codeBlock, splitLines } from '@open-autonomy/gates';
import { DEFAULT_CHECK_MINUTES, GOALS_FILE, type Goal, goalId, parseGoals, parsePlacedGoals } from './goals-file.ts';

export const EMPTY_GOALS = '# Goals\n\nEach `##` section is one goal. It is met when its check exits with 0.\n';

export function findGoal<G extends Goal>(goals: readonly G[], name: string): G {
  const goal = goals.find(({ id }) => id === goalId(name));
  if (goal) return goal;
  const known = goals.length > 0 ? `It has ${goals.map(({ id }) => id).join(', ')}.` : 'It has none yet.';
  throw new UserError(`${GOALS_FILE} has no goal "${name}". ${known}`);
}

function rewrite(original: string, lines: readonly string[]): string {
  const mark = original.startsWith('\ufeff') ? '\ufeff' : '';
  const ending = /\r\n?|\n/.exec(original)?.[0] ?? '\n';
  const text = mark + lines.join(ending).trimEnd() + ending;
  parseGoals(text);
  return text;
}

export function withGoal(text: string, goal: Goal): string {
  const id = goalId(goal.id);
  const before = parseGoals(text);
  if (before.some((other) => other.id === id)) {
    throw new UserError(`${GOALS_FILE} already has the goal "${id}". Remove it first, or choose another name.`);
  }
  const check = /[`\n]/.test(goal.check)
    ? ['- **check:**', ...splitLines(codeBlock(goal.check, 'sh')).map((line) => `  ${line}`)]
    : [`- **check:** \`${goal.check}\``];
  const timeout = goal.timeoutMinutes === DEFAULT_CHECK_MINUTES ? [] : [`- **timeout:** ${goal.timeoutMinutes}`];
  const heading = `## ${id.replace(/[_#]/g, (sign, at: number) => (/^[a-z0-9]_[a-z0-9]$/.test(id.slice(at - 1, at + 2)) ? sign : `\\${sign}`))}`;
  const section = [
    heading,
    '',
    ...check,
    `- **weight:** ${goal.weight}`,
    ...timeout,
    '',
    ...splitLines(goal.description),
  ];
  const after = rewrite(text, [...splitLines(text.trimEnd()), '', ...section]);
  if (parseGoals(after).length === before.length + 1) return after;
  throw new UserError('The description would start another goal. Leave `##` headings out of it.');
}

export function withoutGoal(text: string, name: string): string {
  const { firstLine, lastLine } = findGoal(parsePlacedGoals(text), name);
  return rewrite(text, splitLines(text).toSpliced(firstLine - 1, lastLine - firstLine + 1));
}

export function withWeight(text: string, name: string, weight: number): string {
  const { weightLine } = findGoal(parsePlacedGoals(text), name);
  const reweigh = (line: string): string => line.replace(/([:：=]\D*)\d+/, `$1${weight}`);
  return rewrite(
    text,
    splitLines(text).map((line, index) => (index + 1 === weightLine ? reweigh(line) : line)),
  );
}
