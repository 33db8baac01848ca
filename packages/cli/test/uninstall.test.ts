import { describe, expect, it } from 'vitest';
import { having, ready, world } from '../../setup/test/fixture.ts';
import { cli, folderWith, git, listFilesIn, read, releaseOf, replaceIn, write } from './adoption.ts';

const SKILL = '.codex/skills/developer/SKILL.md';
const WORKFLOW = '.github/workflows/developer.yml';
const bump = (text) => String(text).replace(/checkout@\w+ # v[\d.]+/g, `checkout@${'a'.repeat(40)} # v99.0.0`);

describe('an installation', () => {
  it('has fewer than 34 files beside its runtime, and none outside hidden folders', async () => {
    const dir = folderWith({ 'docs/index.md': '' });
    await cli(dir, ['init', '--test', 'true']);
    const paths = Object.keys(listFilesIn(dir));
    expect(paths.filter((path) => !path.startsWith('.'))).toEqual(['docs/index.md']);
    expect(paths.filter((path) => !path.startsWith('.open-autonomy/runtime/')).length - 1).toBeLessThan(34);
  });

  it.each(['* text eol=crlf', '* eol=lf', '* text=auto eol=crlf', '*.sh text'])(
    'keeps the bytes of its runtime under the attributes `%s`',
    async (attributes) => {
      const dir = folderWith({ '.gitattributes': `${attributes}\n` });
      git(dir, 'init', '-q');
      await cli(dir, ['init', '--test', 'true']);
      const part = '.open-autonomy/runtime/main.mjs';
      expect(git(dir, 'hash-object', part)).toBe(git(dir, 'hash-object', '--no-filters', part));
    },
  );

  it("is committed whole under the repository's own ignore rules", async () => {
    const dir = folderWith({ '.gitignore': 'vendor/\n*.mjs\n' });
    git(dir, 'init', '-q');
    await cli(dir, ['init', '--test', 'true']);
    expect(git(dir, 'ls-files', '--others', '--ignored', '--exclude-standard')).toBe('');
  });

  it('is upgraded after a formatter and a bump, and keeps the later pin', async () => {
    const dir = folderWith();
    await cli(dir, ['init', '--test', 'true']);
    write(dir, { [SKILL]: read(dir, SKILL).replace(/^- /gm, '* '), [WORKFLOW]: bump(read(dir, WORKFLOW)) });
    expect((await cli(dir, ['upgrade'])).stdout).toContain('up to date');
    const next = releaseOf('9.0.0', (root) => {
      replaceIn(root, 'profiles/self-driving/skills/developer/SKILL.md', '# Developer', '# A better developer');
      replaceIn(root, 'profiles/self-driving/ir.yml', 'timeout: 60', 'timeout: 61');
    });
    expect((await cli(dir, ['upgrade', '--apply'], {}, next)).code).toBe(0);
    expect(read(dir, SKILL)).toContain('# A better developer');
    expect(read(dir, WORKFLOW)).toMatch(/checkout@a{40} # v99.*timeout-minutes: 81/s);
  });

  it('stays ready after a bump, and not after a change of the action', async () => {
    const { repo, owner, doctor } = await ready();
    const workflow = await repo.readFile(WORKFLOW);
    await owner.push({ files: { [WORKFLOW]: bump(workflow) } });
    expect(having('fail', await doctor())).toEqual([]);
    await owner.push({ files: { [WORKFLOW]: workflow.replace('actions/checkout@', 'other/checkout@') } });
    expect(having('fail', await doctor())).toEqual([expect.stringContaining('edited by hand')]);
  });

  it('says with --verify whether the checks pass, and leaves nothing behind', async () => {
    const dir = folderWith({ 'test.sh': 'touch litter; git describe --tags\n' });
    git(dir, 'init', '-q');
    git(dir, 'add', '.');
    git(dir, 'commit', '-qm', 'One');
    const failing = await cli(dir, ['init', '--test', 'sh test.sh', '--verify']);
    expect(failing).toMatchObject({ code: 1, stderr: expect.stringMatching(/\$ sh test.sh\n.*No names found/) });
    git(dir, 'tag', 'v1');
    expect(JSON.parse((await cli(dir, ['init', '--verify', '--json'])).stdout).verified).toBe(true);
    expect(listFilesIn(dir)).not.toHaveProperty('litter');
  });

  it("gives goals init the policy's checks", async () => {
    const dir = folderWith({ 'pyproject.toml': '[project]\nname = "a"\ndependencies = ["pytest"]\n' });
    git(dir, 'init', '-q');
    await cli(dir, ['init']);
    await cli(dir, ['goals', 'init', '--yes']);
    expect(read(dir, 'GOALS.md')).toContain('-m pytest');
    expect(read(dir, 'PROGRAM.md')).toContain('pip install');
  });
});

describe('uninstall', () => {
  it('changes nothing without a yes, and keeps what was edited and the log', async () => {
    const dir = folderWith({ '.prettierignore': 'dist\n' });
    git(dir, 'init', '-q');
    git(dir, 'commit', '-qm', 'One', '--allow-empty');
    git(dir, 'branch', 'agent-sessions');
    await cli(dir, ['init', '--test', 'true']);
    write(dir, { [SKILL]: 'Mine.\n', '.prettierignore': `${read(dir, '.prettierignore')}build\n` });
    const installed = listFilesIn(dir);
    expect((await cli(dir, ['uninstall'])).stdout).toMatch(/keep +\.codex\/skills\/developer.*Add --yes/s);
    expect(listFilesIn(dir)).toEqual(installed);
    await cli(dir, ['uninstall', '--yes']);
    expect(listFilesIn(dir)).toEqual({ [SKILL]: 'Mine.\n', '.prettierignore': 'dist\nbuild\n' });
    expect(git(dir, 'branch')).toContain('agent-sessions');
    expect(await cli(dir, ['uninstall'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('nothing is installed'),
    });
  });

  it('undoes provision with --remote, and nothing that was there before', async () => {
    const made = await world({
      labels: ['duplicate'],
      variables: { MINE: '1' },
      policy: { 'gh-actions': { model_access: 'key' } },
    });
    const { repo, owner } = made;
    const state = async () => {
      const { labels, variables, branches } = repo.snapshot();
      const [rulesets, secrets] = await Promise.all(
        ['/rulesets', '/actions/secrets'].map((path) => owner.request('GET', path)),
      );
      return { labels, variables, branches, rulesets, secrets, ...repo.settings };
    };
    const before = await state();
    await made.cli(['provision', '--no-trial', '--repo', 'acme/app', '--protect'], undefined, {
      ANTHROPIC_API_KEY: 'made-up',
    });
    await owner.push({ branch: 'agent-sessions', files: { a: '' } });
    expect((await state()).secrets.total_count).toBe(1);
    const undo = ['uninstall', '--remote', '--repo', 'acme/app', '--yes'];
    expect(await made.cli(undo)).toMatchObject({ code: 0 });
    expect(repo.tip('agent-sessions')).toBeDefined();
    await made.cli([...undo, '--delete-log']);
    expect(await state()).toEqual(before);
  });
});
