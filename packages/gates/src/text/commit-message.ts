import type { Installation } from '@open-autonomy/core';
import type { Commit, Person } from '../facts.ts';
import { clip, oneLine } from './format.ts';
import { splitLines } from './markdown.ts';
import { redact } from './redact.ts';
import { asRendered, visibleText } from './rendered.ts';

const MAX_BODY_CHARS = 4000;

/** Text that closes nothing, skips no CI and pings nobody. It enters history, so it gets no invisible character. */
function defuse(text: string): string {
  return text
    .replace(
      /\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?)(:?)(?: +|\b|(?<=:))(?=(?:[\w.-]+\/[\w.-]+)?#\d|GH-\d|https?:)/gi,
      '$1$2 issue ',
    )
    .replace(/\[((?:skip|no) (?:ci|actions)|(?:ci|actions) skip)\]/gi, '($1)')
    .replace(/^skip-(?=checks:)/gim, 'skip ')
    .replace(/(?<![\w`])@[a-z\d-]+(?![\w/`-])/gi, '`$&`');
}

export function plainTitle(text: string): string {
  return defuse(oneLine(redact(visibleText(text)), 150));
}

/**
 * Markdown as a commit's body: without a template's hints and boxes, or any line that git or our log would take for a
 * trailer.
 */
export function plainBody(markdown: string): string {
  const lines = splitLines(asRendered(markdown, { keepsTags: true })).filter(
    (line) => !/^\s*(?:[-*] \[[ x]\] |[a-z]+(?:-[a-z]+)+:\s)/i.test(line),
  );
  const text = visibleText(lines.join('\n'))
    .replace(/\n{3,}/g, '\n\n')
    .replace(/(?<=\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?)\s+(?=#\d|GH-\d)/gi, ' ');
  return defuse(clip(redact(text.trim()), MAX_BODY_CHARS));
}

function spell({ name, email }: Person): string {
  return `${name.replace(/[<>]/g, '')} <${email}>`;
}

export function signOff({ policy, committer }: Pick<Installation, 'policy' | 'committer'>): string[] {
  return policy.merge.sign_off ? [`Signed-off-by: ${spell(committer)}`] : [];
}

/**
 * The trailers of a merge's commit. A squash leaves one author, so everyone else whose work is in `commits` is named,
 * and their sign-offs are kept.
 */
export function mergeTrailers(
  installation: Pick<Installation, 'policy' | 'committer'>,
  commits: readonly Commit[],
): string[] {
  const isOurs = (line: string): boolean =>
    line.toLowerCase().endsWith(`<${installation.committer.email.toLowerCase()}>`);
  const theirs = commits
    .filter(({ parents }) => parents.length < 2)
    .flatMap(({ author, message }) => [
      `Co-authored-by: ${spell(author)}`,
      ...(message.match(/(?<=\n)(?:co-authored|signed-off)-by: [^<>\n]+ <[^<>\s]+>$/gim) ?? []),
    ])
    .filter((line) => !isOurs(line))
    .map((line) => oneLine(visibleText(line), 300));
  return [...new Map(theirs.map((line) => [line.toLowerCase(), line])).values(), ...signOff(installation)];
}
