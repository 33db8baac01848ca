import type { Installation } from '@open-autonomy/core';
import type { Commit, Person } from '../facts.ts';
import { oneLine } from './format.ts';
import { redact } from './redact.ts';
import { visibleText } from './rendered.ts';

/** A title that closes nothing, skips no CI and pings nobody. It enters history, so it gets no invisible character. */
export function plainTitle(text: string): string {
  return oneLine(redact(visibleText(text)), 150)
    .replace(
      /\b(close[sd]?|fix(?:e[sd])?|resolve[sd]?)(:?)(?: +|\b|(?<=:))(?=(?:[\w.-]+\/[\w.-]+)?#\d|GH-\d|https?:)/gi,
      '$1$2 issue ',
    )
    .replace(/\[((?:skip|no) (?:ci|actions)|(?:ci|actions) skip)\]/gi, '($1)')
    .replace(/^skip-(?=checks:)/i, 'skip ')
    .replace(/(?<![\w`])@[a-z\d-]+(?![\w/`-])/gi, '`$&`');
}

function spell({ name, email }: Person): string {
  return `${name.replace(/[<>]/g, '')} <${email}>`;
}

export function signOff({ policy, committer }: Pick<Installation, 'policy' | 'committer'>): string[] {
  return policy.merge.sign_off ? [`Signed-off-by: ${spell(committer)}`] : [];
}

/** A squash leaves one author, so everyone else whose work is in `commits` is named, and their sign-offs are kept. */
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
