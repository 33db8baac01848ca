/** The rules that hold names and messages against a pattern. */

import { DEFAULT_POLICY, POLICY_PATH } from '@open-autonomy/core';
import { codeSpan, LOG_TRAILER, paragraphs, signOff } from '@open-autonomy/gates';
import { hasUsualCommitter, obstacle, type Pattern, type Place, type RuleOf, remark, type Verdict } from './rule.ts';

const GITHUB_EMAIL = 'noreply@github.com';

/** Titles as an agent would write them, in the two usual styles. */
const SAMPLE_TITLES = ['Reject an empty name', 'fix: reject an empty name', 'fix(cli): reject an empty name'];

/** GitHub's expressions are RE2's, which may begin with flags. One that cannot be read here matches nothing. */
function matchesExpression(pattern: string, text: string): boolean {
  const [opening = '', flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  try {
    return new RegExp(pattern.slice(opening.length).replaceAll('\\A', '^').replaceAll('\\z', '$'), flags).test(text);
  } catch {
    return false;
  }
}

export function passesPattern(rule: Pattern | undefined, text: string): boolean {
  if (!rule) return false;
  const { operator, pattern, negate = false } = rule;
  const tests = {
    starts_with: () => text.startsWith(pattern),
    ends_with: () => text.endsWith(pattern),
    contains: () => text.includes(pattern),
    regex: () => matchesExpression(pattern, text),
  };
  return tests[operator]() !== negate;
}

export function describePattern(rule: Pattern | undefined): string {
  const verb = { starts_with: 'start with', ends_with: 'end with', contains: 'contain', regex: 'match' }[
    rule?.operator ?? 'regex'
  ];
  return `${rule?.negate ? 'not ' : ''}${verb} ${codeSpan(`"${rule?.pattern}"`)}`;
}

/** The addresses on the commits that we bring to a place. */
export function listAddresses({ kind, installation }: Place): Record<'author' | 'committer', string[]> {
  const { email } = installation.committer;
  if (kind === 'default') return { author: [DEFAULT_POLICY['gh-actions'].bot_email], committer: [GITHUB_EMAIL] };
  return {
    author: [email],
    committer: [kind === 'proposal' && hasUsualCommitter(installation) ? GITHUB_EMAIL : email],
  };
}

export function judgeMessage(
  { parameters: pattern }: RuleOf<'commit_message_pattern'>,
  place: Place,
  exclusion: string,
): Verdict[] {
  const { kind, installation } = place;
  const problem = `wants each commit's message to ${describePattern(pattern)}`;
  // The log's messages and the merges that bring a proposal up to date are in words of our own.
  if (kind !== 'default') {
    const own = kind === 'log' ? 'item 1 dispatch: admitted [skip ci]' : 'Merge main into agent/issue-1';
    return passesPattern(pattern, paragraphs(own, kind === 'proposal' && signOff(installation).join()))
      ? []
      : [obstacle(problem, exclusion)];
  }
  const canPass = (trailers: string[]): boolean =>
    SAMPLE_TITLES.some((title) =>
      passesPattern(pattern, `${title} (#2)\n\n${[`${LOG_TRAILER}: 0`, ...trailers].join('\n')}`),
    );
  if (canPass(signOff(installation)))
    return [remark(`${problem}, and the developer is told so`, "Correct the pull request's title")];
  const fix = canPass(['Signed-off-by: a <a@example.com>'])
    ? `Set \`merge.sign_off: true\` in ${POLICY_PATH}`
    : 'Say in AGENTS.md how a title can meet that, or change the rule under Settings > Rules';
  return [obstacle(problem, fix)];
}
