/** Each rule type is enforced by the simulator, on a push and a merge made as a job makes them. */
import { commitSigner, githubHost } from '@open-autonomy/host-github';
import { describe, expect, it } from 'vitest';
import { having, JOB_SCOPES, ready } from './fixture.ts';

const pattern = (operator, text, negate = false) => ({ operator, pattern: text, negate });
const PULL = { required_approving_review_count: 0, dismiss_stale_reviews_on_push: false };

async function under(rules, include, options = {}) {
  const made = await ready(options);
  const { repo, owner } = made;
  const work = await owner.push({ branch: 'draft', files: { 'src/logo.exe': 'x'.repeat(1_100_000) } });
  await owner.request('POST', '/rulesets', {
    name: 'theirs',
    enforcement: 'active',
    conditions: { ref_name: { include: [include] } },
    rules,
  });
  const github = {
    ...made.accessWith(repo.jobToken({ ...JOB_SCOPES, statuses: 'write', checks: 'read' })),
    defaultBranch: 'main',
  };
  const host = githubHost(github);
  const { tree } = await owner.request('GET', `/git/commits/${work}`);
  const sha = await commitSigner(github)({ tree: tree.sha, parents: [repo.tip()], message: 'fix: add a logo' });
  const read = (branch) => host.rules(branch, made.request.installation);
  /** Why it did not merge, if it did not. */
  const land = async () => {
    const pushed = await github.octokit.rest.git
      .createRef({ ...github.repo, ref: 'refs/heads/agent/issue-1', sha })
      .catch((error) => error);
    if (pushed instanceof Error)
      return { refusal: pushed.message, advice: (await read('agent/issue-1')).advice.join() };
    const pull = await host.openPull({ base: 'main', branch: 'agent/issue-1', title: 'fix: add a logo', body: '' });
    await host.write({ type: 'commit_status', sha, name: 'ci', state: 'passed', description: '' });
    await host.postReview(pull, { sha, body: 'Fine.', comments: [{ path: 'src/logo.exe', line: 1, body: 'A nit.' }] });
    await host.write({ type: 'resolve_threads', pull });
    const { methods, advice } = await read('main');
    const merged = await host.merge(pull, { sha, title: 'fix: add a logo (#1)', message: '', method: methods[0] });
    return merged.outcome === 'merged' ? undefined : { refusal: merged.reason, advice: advice.join() };
  };
  return { ...made, land };
}

describe('rules on the default branch', () => {
  it.each([
    [
      'that we meet',
      [
        ...[
          'creation',
          'deletion',
          'non_fast_forward',
          'required_linear_history',
          'required_signatures',
          'copilot_code_review',
        ].map((type) => ({ type })),
        { type: 'pull_request', parameters: { ...PULL, required_review_thread_resolution: true } },
        { type: 'required_status_checks', parameters: { required_status_checks: [{ context: 'ci' }] } },
        { type: 'commit_message_pattern', parameters: pattern('regex', '^(feat|fix)(\\(.*\\))?: ') },
        { type: 'commit_author_email_pattern', parameters: pattern('ends_with', 'github.com') },
        { type: 'committer_email_pattern', parameters: pattern('contains', 'example', true) },
        { type: 'branch_name_pattern', parameters: pattern('starts_with', 'main') },
        { type: 'tag_name_pattern', parameters: pattern('starts_with', 'v') },
      ],
    ],
    [
      'that allow only a rebase',
      [{ type: 'pull_request', parameters: { ...PULL, allowed_merge_methods: ['rebase'] } }],
    ],
    [
      'that allow only a merge commit',
      [{ type: 'pull_request', parameters: { ...PULL, allowed_merge_methods: ['merge'] } }],
    ],
  ])('%s let it merge', async (_, rules) => {
    const { doctor, land } = await under(rules, '~DEFAULT_BRANCH');
    expect(having('fail', await doctor())).toEqual([]);
    expect(await land()).toBeUndefined();
  });

  it.each([
    ['update', undefined, 'bypass list'],
    ['merge_queue', { merge_method: 'SQUASH' }, 'app_client_id'],
    ['required_deployments', { required_deployment_environments: ['staging'] }, 'Change that rule'],
    ['required_status_checks', { required_status_checks: [{ context: 'build' }] }, '`ci.workflows`'],
    ['commit_message_pattern', pattern('contains', 'Signed-off-by'), 'merge.sign_off'],
    ['commit_message_pattern', pattern('starts_with', 'ACME-'), 'AGENTS.md'],
    ['commit_author_email_pattern', pattern('ends_with', '@example.com'), 'accepts that address'],
    ['committer_email_pattern', pattern('ends_with', '@example.com'), 'accepts that address'],
    ['workflows', { workflows: [{ path: '.github/workflows/ci.yml', repository_id: 1 }] }, 'held runs'],
    ['code_scanning', { code_scanning_tools: [] }, 'held runs'],
    ['code_quality', { severity: 'errors' }, 'held runs'],
    ['code_coverage', { minimum_coverage: 80 }, 'held runs'],
    ['license_compliance_scanning', undefined, 'held runs'],
  ])('%s stops the merge, and is named with its fix', async (type, parameters, fix) => {
    const { doctor, land } = await under([{ type, parameters }], '~DEFAULT_BRANCH');
    const named = expect.stringMatching(new RegExp(`\`${type}\`.*${fix}`));
    expect(having('fail', await doctor())).toEqual([named]);
    expect(await land()).toEqual({ refusal: expect.any(String), advice: named });
  });

  it.each([
    [{ required_approving_review_count: 1 }, 'approving review'],
    [{ require_last_push_approval: true }, 'last push'],
    [{ require_code_owner_review: true }, 'code owners'],
  ])('%j waits for a person, and says so', async (asked, words) => {
    const { doctor, land } = await under(
      [{ type: 'pull_request', parameters: { ...PULL, ...asked } }],
      '~DEFAULT_BRANCH',
      { files: { CODEOWNERS: '* @writer\n' } },
    );
    expect(having('pass', await doctor())).toContainEqual(expect.stringContaining(words));
    expect((await land()).advice).toContain(words);
  });

  it('fails a rule that it does not know, until a maintainer accepts it', async () => {
    const { doctor, owner } = await under([{ type: 'phase_of_the_moon' }], '~DEFAULT_BRANCH');
    expect(having('fail', await doctor())).toEqual([expect.stringMatching(/does not know \(`phase_of_the_moon`\)/)]);
    await owner.push({ files: { '.open-autonomy/provision.json': '{ "accepted_rules": ["phase_of_the_moon"] }' } });
    expect(having('skip', await doctor())).toContainEqual(expect.stringContaining('phase_of_the_moon'));
  });
});

describe('rules on our own branches', () => {
  it.each([
    ['creation', undefined, 'fail'],
    ['branch_name_pattern', pattern('starts_with', 'feature/'), 'fail'],
    ['commit_message_pattern', pattern('starts_with', 'ACME-'), 'fail'],
    ['file_path_restriction', { restricted_file_paths: ['src/**'] }, 'pass'],
    ['max_file_path_length', { max_file_path_length: 10 }, 'pass'],
    ['file_extension_restriction', { restricted_file_extensions: ['*.exe'] }, 'pass'],
    ['max_file_size', { max_file_size: 1 }, 'pass'],
  ])('%s stops the push, and is named', async (type, parameters, status) => {
    const { doctor, land } = await under([{ type, parameters }], 'refs/heads/agent/**');
    expect(having(status, await doctor())).toContainEqual(expect.stringContaining(`\`${type}\``));
    expect(await land()).toEqual({
      refusal: expect.stringContaining('GH013'),
      advice: expect.stringContaining(`\`${type}\``),
    });
  });

  it('finds what would stop the log, in a ruleset and in a classic pattern', async () => {
    const rules = [
      { type: 'required_signatures' },
      { type: 'file_extension_restriction', parameters: { restricted_file_extensions: ['*.json'] } },
    ];
    const { doctor, repo } = await under(rules, '~ALL');
    repo.protect('*', { requirePull: true });
    expect(having('fail', await doctor())).toEqual(
      ['required_signatures', 'file_extension_restriction', 'pull_request'].map((type) =>
        expect.stringMatching(`agent-sessions.*${type}`),
      ),
    );
  });
});

describe('doctor', () => {
  it.each([
    [{ files: { 'vercel.json': '{}' } }, 'Vercel would build'],
    [{ files: { 'netlify.toml': '[build]\n' } }, 'Netlify would build'],
    [{ variables: { PUBLIC_AGENT_MAINTAINERS: '@acme/core' } }, 'names only teams'],
    [{ policy: { ci: { commands: ['pytest -q'] } } }, 'nothing installs `pytest`'],
    [
      { policy: { ci: { commands: ['cd web && npm run lint'] } }, files: { 'web/package.json': '{}' } },
      'no script `lint`',
    ],
    [{ policy: { ci: { commands: ['sh missing.sh'] } } }, 'no file `missing.sh`'],
  ])('fails %j', async (options, words) => {
    expect(having('fail', await (await ready(options)).doctor())).toEqual([expect.stringContaining(words)]);
  });

  it('passes a builder that is kept off, a program that is installed, and a required job of a dispatched workflow', async () => {
    const files = {
      'vercel.json': '{ "git": { "deploymentEnabled": { "agent/**": false } } }',
      '.github/workflows/test.yml':
        'on: workflow_dispatch\npermissions: {}\njobs: { unit: { runs-on: ubuntu-latest, strategy: { matrix: { node: [22] } }, steps: [{ run: "true" }] } }\n',
    };
    const policy = { ci: { setup: ['pip install pytest'], commands: ['pytest'], workflows: ['test.yml'] } };
    const { doctor } = await ready({ files, policy, protection: { requiredChecks: ['unit (22)'] } });
    expect(having('fail', await doctor())).toEqual([]);
  });
});
