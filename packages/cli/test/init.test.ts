import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { POLICY_PATH } from '@open-autonomy/core';
import { planInit } from '@open-autonomy/install/init/plan';
import { describe, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { cli, folderWith, git, listFilesIn, read, releaseOf, replaceIn } from './adoption.ts';

const NODE = { 'package.json': '{"scripts": {"test": "node --test"}}' };
const policyOf = (dir) => parse(read(dir, POLICY_PATH));

describe('init', () => {
  it('installs with the tests and tools that it finds, and a second run changes nothing', async () => {
    const dir = folderWith({ ...NODE, '.nvmrc': '22', 'AGENTS.md': 'Mine\n' });
    const { code, stdout } = await cli(dir, ['init']);
    expect(code).toBe(0);
    expect(stdout).toMatch(/npm test.*git init.*simulate.*provision.*doctor/s);
    expect(policyOf(dir)).toMatchObject({ autonomy: { level: 'develop-only' }, ci: { commands: ['npm test'] } });
    expect(parse(read(dir, '.github/workflows/autonomy-checks.yml')).jobs.verify.steps).toContainEqual(
      expect.objectContaining({ uses: expect.stringContaining('actions/setup-node@') }),
    );
    expect(read(dir, 'AGENTS.md')).toBe('Mine\n');
    expect((await cli(dir, ['compile', 'self-driving', 'gh-actions', '.', '--check'])).code).toBe(0);

    const first = listFilesIn(dir);
    expect((await cli(dir, ['init'])).stdout).toContain('up to date');
    expect(listFilesIn(dir)).toEqual(first);
  });

  it('changes a policy that exists only where an option says so', async () => {
    const own = '\uFEFF# Mine\r\nbudget: { max_usd_cents: 70 }\r\n';
    const dir = folderWith({ ...NODE, [POLICY_PATH]: own });
    expect((await cli(dir, ['init'])).stdout).toContain('init --test');
    expect(read(dir, POLICY_PATH)).toBe(own);

    const { stdout } = await cli(dir, ['init', '--level', 'pm-comment', '--test', 'a: b', '--test', '#c', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ written: true, level: 'pm-comment', commands: ['a: b', '#c'] });
    expect(policyOf(dir)).toEqual({
      budget: { max_usd_cents: 70 },
      autonomy: { level: 'pm-comment' },
      ci: { commands: ['a: b', '#c'] },
    });
    expect(read(dir, POLICY_PATH)).toContain('# Mine');
  });

  it.each([
    ['no tests are found', {}, {}, ['typed']],
    ['tests are found', NODE, {}, ['npm test']],
    ['tests are given', {}, { test: ['given'] }, ['given']],
    ['no agent proposes code', {}, { profile: 'hello' }, []],
  ])('asks only what it must: %s', async (_, files, options, commands) => {
    const ask = vi.fn(async () => ['typed']);
    expect(
      (await planInit(folderWith(files), options, { tests: ask, modelAccess: async () => undefined })).plan.policy.ci
        .commands,
    ).toEqual(commands);
    expect(ask).toHaveBeenCalledTimes(commands.includes('typed') ? 1 : 0);
  });

  it('copies the profile out, and upgrade follows edits to the copy', async () => {
    const dir = folderWith(NODE);
    expect((await cli(dir, ['init', '--copy-profile'])).code).toBe(0);
    expect((await cli(dir, ['upgrade'])).stdout).toContain('up to date');
    replaceIn(dir, '.open-autonomy/profiles/self-driving/ir.yml', '11 6 * * 1', '7 * * * *');
    expect((await cli(folderWith(), ['upgrade', '--target', dir, '--apply'])).code).toBe(0);
    expect(parse(read(dir, '.github/workflows/pm.yml')).on.schedule).toEqual([{ cron: '7 * * * *' }]);
    expect((await cli(dir, ['init', '--copy-profile'])).stderr).toContain('already exists');
  });

  it('installs for the local substrate, and stays with it', async () => {
    const dir = folderWith(NODE);
    expect((await cli(dir, ['init', '--target', 'local'])).code).toBe(0);
    expect(JSON.parse((await cli(dir, ['init', '--json'])).stdout).target).toBe('local');
    expect(existsSync(join(dir, '.github'))).toBe(false);
  });

  it("says when the folder is not its repository's root", async () => {
    const dir = folderWith({ 'web/a': '' });
    git(dir, 'init', '--quiet');
    expect((await cli(dir, ['init', 'web'])).stdout).toContain('only at the root');
    expect((await cli(dir, ['init'])).stdout).not.toContain('git init');
  });

  it.each([
    ['a dry run', NODE, ['--dry-run'], 0, 'would change'],
    ["someone else's workflow", { '.github/workflows/pm.yml': 'on: push\n' }, ['--copy-profile'], 1, 'pm.yml'],
    ['a broken policy', { [POLICY_PATH]: 'autonomy: { levle: x }\n' }, ['--test', 'a'], 1, 'policy.yml:1:'],
    ['a broken manifest', { 'package.json': '{' }, [], 1, 'package.json is not valid JSON'],
    ['an unknown level', {}, ['--level', 'all'], 1, 'auto-merge'],
    ['an unknown profile', {}, ['--profile', 'self-drivin'], 1, 'self-driving'],
    ['an empty command', {}, ['--test', ' '], 2, 'empty'],
  ])('writes nothing on %s', async (_, files, args, code, message) => {
    const dir = folderWith(files);
    const result = await cli(dir, ['init', ...args]);
    expect(result.code).toBe(code);
    expect(result.stdout + result.stderr).toContain(message);
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect(listFilesIn(dir)).toEqual(files);
  });

  it("leaves another release's installation to upgrade", async () => {
    const dir = folderWith();
    await cli(dir, ['init'], {}, releaseOf('0.0.1'));
    expect(await cli(dir, ['init'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('open-autonomy upgrade'),
    });
  });
});
