import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plainTitle } from '../src/text/commit-message.ts';
import { file, thread } from './thread.ts';

describe('a title', () => {
  it.each([
    ['docs: how to run @acme/cli', 'docs: how to run @acme/cli'],
    ['Thank @ada, fixes #3 [skip ci]', 'Thank `@ada`, fixes issue #3 (skip ci)'],
    ['a\u200b\nb', 'a b'],
  ])('%j becomes %j', (given, title) => expect(plainTitle(given)).toBe(title));

  it('gets no invisible character, closes nothing, and stays as it is from then on', () => {
    const words = fc.array(fc.constantFrom('fix', 'Closes', ':', ' ', '#1', '@a', '[skip ci]', '\u200b', 'a/b'), {
      maxLength: 12,
    });
    fc.assert(
      fc.property(words, (parts) => {
        const title = plainTitle(parts.join(''));
        expect(title).not.toMatch(/\u200b|\b(?:fix|closes)\b:? *(?:a\/b)?#\d|\[skip ci\]/i);
        expect(plainTitle(title)).toBe(title);
      }),
      { seed: 15 },
    );
  });
});

describe('a merge', () => {
  it('uses an allowed method, signs off, and credits everyone whose work is in it', () => {
    const issue = thread({ policy: { merge: { sign_off: true } } });
    issue.propose();
    const commit = (name, message, parents = ['p']) => ({
      author: { name, email: `${name}@example.com` },
      message,
      parents,
    });
    issue.evidence.rules.methods = ['rebase'];
    issue.evidence.commits = [
      { ...commit('bot', 'Fix'), author: issue.facts.committer },
      commit('owner', 'Mend\n\nCo-authored-by: colleague <colleague@example.com>'),
      commit('merger', 'Merge main', ['p', 'q']),
    ];
    expect(issue.settle().order).toMatchObject({
      method: 'rebase',
      trailers: [
        'Co-authored-by: owner <owner@example.com>',
        'Co-authored-by: colleague <colleague@example.com>',
        expect.stringMatching(/^Signed-off-by: github-actions\[bot\] </),
      ],
    });
  });

  it('is not blocked by an outside check that was skipped, unless nothing else ran', () => {
    for (const [commands, end] of [
      [['make'], 'merge'],
      [[], 'wait'],
    ]) {
      const issue = thread({ policy: { ci: { commands, required_checks: ['preview'] } } });
      issue.evidence.checks = [{ name: 'preview', state: 'skipped' }];
      issue.develop();
      if (commands.length > 0) {
        issue.check();
        issue.judge();
      }
      expect(issue.settle().do).toBe(end);
      expect(issue.stop()?.reason).toEqual(end === 'wait' ? expect.stringContaining('did not pass') : undefined);
    }
  });

  it('does not take an approval that the host moved to a later head', () => {
    const issue = thread({ policy: { autonomy: { level: 'develop-only' } } });
    issue.propose();
    issue.review('owner', 'approved', '2'.repeat(40));
    issue.pass(5);
    issue.propose([file('other.md')]);
    expect(issue.settle().do).toBe('wait');
    issue.review('owner', 'approved');
    expect(issue.settle().do).toBe('merge');
  });
});

it('spends nothing where a branch is named agent', () => {
  const issue = thread();
  expect(issue.admit('developer', 'owner', { branchInTheWay: true }).outcome).toBe('refused');
  expect(issue.stop().next_action).toContain('Rename it');
});

it('mentions people where only a team is named', () => {
  const issue = thread({ maintainers: ['acme/core'], policy: { autonomy: { level: 'develop-only' } } });
  issue.propose();
  issue.settle();
  expect(issue.sent('comment').at(-1).mention).toEqual(['acme/core', 'owner', 'colleague']);
});
