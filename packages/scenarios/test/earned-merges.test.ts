import { DEFAULT_POLICY, resolvePolicy } from '@open-autonomy/core';
import { expect, test } from 'vitest';
import { earnedMerges } from '../src/invariants/earned-merges.ts';

const HEAD = 'a'.repeat(40);
const JOB = 'autonomy-control/control';

function earned() {
  const record = (kind: string, run: number, agent?: string) => {
    const [stage, decision] = kind.split('/');
    return { stage, decision, agent, run_id: String(run), subject: { head_sha: HEAD } };
  };
  const status = (context: string) => ({ sha: HEAD, context, state: 'success', createdAt: '10:00' });
  return {
    log: [
      record('publish/accepted', 1, 'developer'),
      record('ci/commands_passed', 2),
      record('ci/passed', 2),
      { ...record('review/pass', 3, 'reviewer'), risk: 'low' },
    ],
    // What git says of each commit: its tree, or its change.
    git: { text: (...args) => (args[0] === 'rev-parse' ? 'tree' : `+${args.join(' ')}`) },
    statuses: [status('ci'), status('agent-review')],
    runs: [
      { id: 2, jobs: [{ id: 'verify', conclusion: 'success' }] },
      { id: 3, jobs: [{ id: 'work', conclusion: 'success' }] },
    ],
    pushes: [
      { ref: 'refs/heads/agent-sessions', after: 'log', by: 'bot' },
      { ref: 'refs/heads/main', before: 'start', after: 'squash', by: 'bot', job: JOB },
    ],
  };
}

function describeFaults({ log, ...facts }) {
  const merges = [{ pull: 2, headSha: HEAD, mergeSha: 'squash', at: '10:01' }];
  const policy = resolvePolicy({ ci: { ...DEFAULT_POLICY.ci, commands: ['make test'] } });
  return earnedMerges({
    state: { ...facts, merges, defaultBranch: 'main', start: 'start', people: ['owner'] },
    decisionsAt: (commit) => (commit ? log : []),
    installationAt: async () => ({ policy, profile: { agents: [] } }),
  });
}

test('a merge with every proof is earned', async () => {
  expect(await describeFaults(earned())).toEqual([]);
});

test.each([
  ['the checks failed afterwards', (facts) => facts.log.push({ ...facts.log[2], decision: 'failed' }), 'checks passed'],
  [
    'the record passes a job that failed',
    (facts) => Object.assign(facts.runs[0].jobs[0], { conclusion: 'failure' }),
    'ci.commands',
  ],
  [
    'the review is of another commit',
    (facts) => Object.assign(facts.log[3].subject, { head_sha: 'b' }),
    'passing review',
  ],
  ['the proposer reviewed it', (facts) => Object.assign(facts.log[3], { agent: 'developer' }), 'another agent'],
  ['another tree landed', (facts) => Object.assign(facts.git, { text: (...args) => args.join() }), 'tree that landed'],
  ['no reviewer ran', (facts) => facts.runs.pop(), "reviewer's run"],
  [
    'the status came after the merge',
    (facts) => Object.assign(facts.statuses[1], { createdAt: '10:02' }),
    'agent-review',
  ],
  ['the log was written after the merge', (facts) => facts.pushes.reverse(), 'checks passed'],
])('a merge is not earned if %s', async (_, spoil, missing) => {
  const facts = earned();
  spoil(facts);
  expect(await describeFaults(facts)).toEqual([expect.stringContaining(missing)]);
});
