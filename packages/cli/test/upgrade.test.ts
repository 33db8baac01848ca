import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { GENERATED_PATH, MANIFEST_PATH, POLICY_PATH } from '@open-autonomy/core';
import { PROFILES_DIR, VERSION } from '@open-autonomy/install/package-files';
import { releaseNotes } from '@open-autonomy/install/upgrade/release-notes';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { cli, folderWith, listFilesIn, read, releaseOf, replaceIn, write } from './adoption.ts';

const PM = '.codex/skills/pm/SKILL.md';
const REVIEWER = '.codex/skills/reviewer/SKILL.md';

async function installed(...args: string[]) {
  const dir = folderWith();
  expect((await cli(dir, ['init', '--test', 'true', ...args])).code).toBe(0);
  return dir;
}

const newer = () =>
  releaseOf('99.0.0', (root) => {
    const profile = join(root, 'profiles/self-driving');
    write(root, { 'CHANGELOG.md': '## 99.0.0\n\n### Upgrading\n\nRename the variable.\n' });
    write(profile, { 'docs/standards/new.md': '# New\n' });
    replaceIn(profile, 'ir.yml', '  mentor:', '  coach:');
    replaceIn(profile, 'ir.yml', '[code:propose, tasks:converse]', '[code:propose, tasks:author]');
    replaceIn(profile, 'ir.yml', 'auth, secrets, billing', 'auth, secrets');
    replaceIn(profile, 'ir.yml', 'documents:', 'resources: [docs/standards/new.md]\ndocuments:');
    replaceIn(profile, 'skills/pm/SKILL.md', '# PM', '# PM\n\nA new rule for the PM.');
    replaceIn(profile, 'skills/reviewer/SKILL.md', '# Reviewer', '# Reviewer\n\nA new rule for the reviewer.');
  });

describe('upgrade', () => {
  it('shows how our code in the runtime changes, and then its dependencies', async () => {
    const dir = await installed();
    const release = releaseOf('99.0.0', (root) => {
      replaceIn(root, 'dist/runtime/gates.mjs', 'function sameLabel(', 'function isSameLabel(');
      replaceIn(root, 'dist/runtime/vendor/yaml.mjs', /$/, 'minified()');
      replaceIn(root, 'dist/runtime/contents.json', /(?<="name":"yaml","version":")[^"]+/, '77.0.0');
    });
    const { stdout } = await cli(dir, ['upgrade'], {}, release);
    expect(stdout).toContain('\n+function isSameLabel(');
    expect(stdout).not.toContain('minified()');
    expect(stdout).toMatch(/Our code changes in `gates.mjs`.\n.*`yaml` goes from 2\.\S+ to 77.0.0/);
  });

  it('brings the parts of the runtime that the policy has come to use, and takes them away again', async () => {
    const dir = await installed();
    const hasModelClient = () => existsSync(join(dir, '.open-autonomy/runtime/vendor/ai.mjs'));
    expect(hasModelClient()).toBe(false);
    for (const harness of ['builtin', 'codex']) {
      write(dir, { [POLICY_PATH]: `model: { harness: ${harness} }\n` });
      expect((await cli(dir, ['upgrade', '--apply'])).code).toBe(0);
      expect(hasModelClient()).toBe(harness === 'builtin');
    }
  });

  it.each([
    ['[]', { exempt_paths: ['**'] }, 'no change needs a test'],
    ['[bug, regression]', {}, 'Every change to code now needs a test'],
  ])('carries over what `proof.required_for: %s` meant', async (labels, proof, note) => {
    const dir = await installed();
    write(dir, { [POLICY_PATH]: `proof:\n  required_for: ${labels}\n` });
    expect((await cli(dir, ['upgrade', '--apply'])).stdout).toContain(note);
    expect(parse(read(dir, POLICY_PATH))).toEqual({ proof });
  });

  it("moves the policy's keys to their new names, which other commands ask for", async () => {
    const dir = await installed();
    write(dir, {
      [POLICY_PATH]:
        '# Mine\ngh-actions:\n  egress: [pypi.org, "*.example.com:8443"]\n  bot_name: Robot\n  model: claude-haiku-4-5\n',
    });
    expect((await cli(dir, ['compile', 'self-driving', 'gh-actions', '.'])).stderr).toMatch(
      /`model.name` has taken its place.*upgrade/,
    );
    expect((await cli(dir, ['upgrade', '--apply'])).stdout).toContain('sandbox.allow_hosts');
    expect(parse(read(dir, POLICY_PATH))).toEqual({
      'gh-actions': { bot_name: 'Robot' },
      model: { name: 'claude-haiku-4-5' },
      sandbox: { allow_hosts: ['pypi.org', '*.example.com:8443'] },
    });
    expect(read(dir, POLICY_PATH)).toContain('# Mine');
  });

  it("shows the diff and the notes, and then applies them around the maintainer's edits", async () => {
    const [dir, release] = [await installed(), newer()];
    write(dir, { [PM]: 'My own PM\n', 'AGENTS.md': 'Mine\n', 'lint.sh': 'actionlint\n' });
    rmSync(join(dir, '.open-autonomy/strategy-rubric.yml'));
    const before = listFilesIn(dir);

    const { code, stdout } = await cli(dir, ['upgrade'], {}, release);
    expect(code).toBe(0);
    expect(listFilesIn(dir)).toEqual(before);
    expect(stdout).toContain(`from ${VERSION} to 99.0.0`);
    expect(stdout).toContain('+A new rule for the reviewer.');
    expect(stdout).toContain('-My own PM');

    const { notes } = JSON.parse((await cli(dir, ['upgrade', '--apply', '--json'], {}, release)).stdout);
    expect(notes).toEqual([
      'Release 99.0.0: Rename the variable.',
      'The agent `developer` gains `tasks:author`, and loses `tasks:converse`.',
      expect.stringMatching(/`coach` is new.*code:propose@/),
      expect.stringContaining('`mentor` is removed'),
      "The policy's `risk.human_required_topics` loses `billing`.",
      expect.stringMatching(/^\.github\/actionlint\.yaml.*coach/s),
      expect.stringContaining(`You edited \`${PM}\``),
    ]);
    for (const path of [PM, 'AGENTS.md', POLICY_PATH]) expect(read(dir, path)).toBe(before[path]);
    expect(read(dir, REVIEWER)).toContain('A new rule for the reviewer.');
    expect(JSON.parse(read(dir, GENERATED_PATH)).version).toBe('99.0.0');
    const paths = ['docs/standards/new.md', '.open-autonomy/strategy-rubric.yml', '.github/workflows/mentor.yml'];
    expect(paths.map((path) => existsSync(join(dir, path)))).toEqual([true, false, false]);
    expect((await cli(dir, ['upgrade'], {}, release)).stdout).toContain('up to date');
  });

  it('stops at an edited workflow until it is forced, which still keeps an edited skill', async () => {
    const dir = await installed();
    replaceIn(dir, '.github/workflows/pm.yml', '11 6', '1 6');
    write(dir, { [PM]: 'My own PM\n' });
    const before = listFilesIn(dir);
    for (const args of [[], ['--apply']]) {
      expect(await cli(dir, ['upgrade', ...args])).toMatchObject({ code: 1, stderr: expect.stringMatching(/pm\.yml/) });
    }
    expect(listFilesIn(dir)).toEqual(before);
    expect((await cli(dir, ['upgrade', '--apply', '--force'])).code).toBe(0);
    expect(read(dir, '.github/workflows/pm.yml')).toContain('11 6');
    expect(read(dir, PM)).toBe('My own PM\n');
  });

  it('goes back to an older release only when forced', async () => {
    const [dir, older] = [await installed(), releaseOf('0.0.1')];
    expect((await cli(dir, ['upgrade', '--apply'], {}, older)).stderr).toContain('--force');
    await cli(dir, ['upgrade', '--apply', '--force'], {}, older);
    expect(JSON.parse(read(dir, GENERATED_PATH)).version).toBe('0.0.1');
  });

  it('replaces a manifest that it cannot read, and says that it could not compare', async () => {
    const dir = await installed();
    write(dir, { [MANIFEST_PATH]: 'schema: autonomy.manifest.v0\n' });
    expect((await cli(dir, ['upgrade', '--apply', '--force'])).stdout).toContain('could not be read');
    expect(read(dir, MANIFEST_PATH)).toContain('autonomy.manifest.v1');
  });

  it('needs to be told of a profile that is kept elsewhere', async () => {
    const profile = join(folderWith(), 'ours');
    cpSync(join(PROFILES_DIR, 'hello'), profile, { recursive: true });
    const dir = await installed('--profile', profile);
    expect(await cli(dir, ['upgrade'])).toMatchObject({ code: 1, stderr: expect.stringContaining('--profile') });
    expect((await cli(dir, ['upgrade', '--profile', profile])).stdout).toContain('up to date');
  });

  it.each([
    [[], 1, 'open-autonomy init'],
    [['--target', 'missing'], 1, '--target'],
    [['--apply', '--pr'], 2, '--apply'],
    [['--repo', 'a/b'], 2, '--pr'],
  ])('refuses %j where nothing is installed', async (args, code, message) => {
    expect(await cli(folderWith(), ['upgrade', ...args])).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
  });
});

it('takes the upgrading steps of exactly the releases that are passed, oldest first', () => {
  const changelog = ['Unreleased', '2.0.0', '1.10.0 (a date)', '1.9.0', '1.2.0']
    .map((release) => `## ${release}\r\n\r\n### Upgrading\r\n\r\nDo ${release}.\r\n\r\n### Fixed\r\n\r\nA fault.\r\n`)
    .join('');
  expect(releaseNotes(changelog, '1.2.0', '1.10.0')).toEqual([
    'Release 1.9.0: Do 1.9.0.',
    'Release 1.10.0: Do 1.10.0 (a date).',
  ]);
});
