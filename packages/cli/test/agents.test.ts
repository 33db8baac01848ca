import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_PATH, POLICY_PATH, resolvePolicy, resolveToolsets } from '@open-autonomy/core';
import { validate } from '@open-autonomy/install/compile/compile';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { cli, folderWith, git, listFilesIn, read, releaseOf, replaceIn, write } from './adoption.ts';

const OWN = '.open-autonomy/profiles/custom';
const HEAD = 'schema: autonomy.ir.v1\nextends: self-driving\n';
const agentsIn = (dir) => parse(read(dir, MANIFEST_PATH)).profile.agents.map(({ name }) => name);

async function installed(...args) {
  const dir = folderWith();
  expect(await cli(dir, ['init', '--target', 'local', ...args])).toMatchObject({ code: 0 });
  return dir;
}

describe('a profile that builds on another', () => {
  test("adds, changes and removes agents, and adds to the base's protections", async () => {
    const ir = `${HEAD}agents:\n  mentor: false\n  developer: { timeout: 5 }\n  digest: { from: catalogue, timeout: 3 }\npolicy: { box: { risk: { human_required_topics: [law] } } }\n`;
    const { profile } = await validate(folderWith({ 'ir.yml': ir }));
    const byName = Object.fromEntries(profile.agents.map((agent) => [agent.name, agent]));
    expect(byName).toMatchObject({
      developer: { timeoutMinutes: 5, review: 'reviewer' },
      digest: { timeoutMinutes: 3 },
      pm: {},
    });
    expect(byName.mentor).toBeUndefined();
    expect(resolvePolicy(profile.box)).toMatchObject({
      risk: { human_required_topics: expect.arrayContaining(['law', 'auth']) },
      budget: { agents: { digest: { max_usd_cents: 50 } } },
    });
  });

  test.each([
    [`${HEAD}agents:\n  developer:\n    timeout: soon\n`, 'own/ir.yml:5', 'timeout'],
    [`${HEAD}agents:\n  mentr: false\n`, 'own/ir.yml:4', 'mentor'],
    [`${HEAD}agents:\n  reviewer: false\n`, 'own/ir.yml:4', 'is reviewed by'],
    [`${HEAD}only: [pm, nobody]\n`, 'own/ir.yml:3', 'no agent `nobody`'],
    [`${HEAD}agents:\n  mine: { from: catalogue }\n`, 'own/ir.yml:4', 'no agent `mine`'],
    [`${HEAD}agents:\n  maintainer: { timeout: 5 }\n`, 'own/ir.yml:4', 'no effect on a person'],
    [`${HEAD}agents:\n  ask: { watches: { issues: true } }\n`, 'own/ir.yml:4', 'without a schedule'],
    ['schema: autonomy.ir.v1\nextends: selfdriving\n', 'own/ir.yml:2', 'self-driving'],
    ['schema: autonomy.ir.v1\nextends: ../base\n', 'base/ir.yml:5', 'code:merge'],
    ['schema: autonomy.ir.v1\nextends: ../loop\n', 'loop/ir.yml:2', 'builds on this profile'],
  ])('%j is refused at %s', async (ir, place, words) => {
    const root = folderWith({
      'own/ir.yml': ir,
      'base/ir.yml': `${HEAD}agents:\n  ask:\n    capabilities: [code:merge]\n`,
      'loop/ir.yml': 'schema: autonomy.ir.v1\nextends: ../own\n',
    });
    const [{ file, line, message, hint }] = (await validate(join(root, 'own'))).diagnostics;
    expect([`${file}:${line}`, `${message} ${hint}`]).toEqual([join(root, place), expect.stringContaining(words)]);
  });
});

test('`init --agents`, `add` and `remove` keep one small profile, which still gets upgrades', async () => {
  const dir = await installed('--agents', 'developer,reviewer');
  expect(agentsIn(dir)).toEqual(['developer', 'reviewer']);
  expect(existsSync(join(dir, '.open-autonomy/roadmap.yml'))).toBe(false);

  expect((await cli(dir, ['add', 'docs-keeper', 'planner'])).stdout).toContain('at most $2.00');
  expect(existsSync(join(dir, '.open-autonomy/roadmap.yml'))).toBe(true);
  const before = listFilesIn(dir);
  for (const args of [
    ['remove', 'reviewer'],
    ['add', 'docskeepr'],
    ['add', '--new', 'status'],
  ])
    expect((await cli(dir, args)).code).toBe(1);
  expect(listFilesIn(dir)).toEqual(before);
  await cli(dir, ['remove', 'developer']);
  expect(agentsIn(dir)).toEqual(['reviewer', 'planner', 'docs-keeper']);
  expect(existsSync(join(dir, '.codex/skills/developer'))).toBe(false);

  const release = releaseOf('99.0.0', (root) =>
    replaceIn(root, 'profiles/self-driving/skills/reviewer/SKILL.md', '# Reviewer', '# A newer reviewer'),
  );
  await cli(dir, ['upgrade', '--apply'], {}, release);
  expect(read(dir, '.codex/skills/reviewer/SKILL.md')).toContain('A newer reviewer');
});

test('an agent of the whole loop can be removed and added again, and the catalogue says what is installed', async () => {
  const dir = await installed();
  const all = agentsIn(dir);
  await cli(dir, ['remove', 'mentor']);
  const listed = JSON.parse((await cli(dir, ['add', '--list', '--json'])).stdout);
  expect(listed.filter(({ summary }) => summary.length < 20)).toEqual([]);
  expect(listed.filter(({ installed }) => !installed).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['mentor', 'digest']),
  );
  await cli(dir, ['add', 'mentor']);
  expect(agentsIn(dir)).toEqual(all);
});

test('`add --new` starts an agent whose scenario passes, and doctor notices an edit that was not compiled', async () => {
  const dir = await installed('--profile', 'review-only');
  git(dir, 'init', '-q', '-b', 'main');
  await cli(dir, ['add', '--new', 'translator']);
  expect(await cli(dir, ['simulate', '--scenario', `${OWN}/scenarios/translator.yml`])).toMatchObject({ code: 0 });

  git(dir, 'add', '-A');
  git(dir, 'commit', '-qm', 'Install');
  const failures = async () =>
    JSON.parse((await cli(dir, ['doctor', '--json'])).stdout)
      .findings.filter(({ status }) => status === 'fail')
      .map(({ message }) => message)
      .join();
  replaceIn(dir, `${OWN}/ir.yml`, 'timeout: 10', 'timeout: 11');
  expect(await failures()).toContain('was edited and not compiled');
  replaceIn(dir, POLICY_PATH, 'level: review', 'levle: review');
  expect(await failures()).toContain('levle');
});

test('`tools` edits the policy, and an agent that may not write gets only what names it', async () => {
  const dir = await installed();
  const status = async (name) =>
    JSON.parse((await cli(dir, ['tools', '--json'])).stdout).tools.find((tool) => tool.name === name);
  const before = read(dir, POLICY_PATH);
  for (const args of [
    ['database'],
    ['process', '--agent', 'nobody'],
    ['database', '--table', 'a', '--url', 'postgres://a:secret@localhost/b'],
  ])
    expect((await cli(dir, ['tools', 'enable', ...args])).code).toBe(1);
  expect(read(dir, POLICY_PATH)).toBe(before);
  await cli(dir, ['tools', 'enable', 'process', '--agent', 'pm']);
  expect((await status('process')).agents).toEqual(['pm', 'developer', 'strategist', 'mentor']);
  await cli(dir, ['tools', 'disable', 'process']);
  expect(await status('process')).toMatchObject({ enabled: false, agents: [] });

  const server = { command: 'serve', tools: ['find'] };
  const policy = resolvePolicy({
    model: {
      mcp_servers: { shared: server, named: { ...server, agents: ['pm'] }, bare: { command: 'serve' } },
      agents: { ask: { mcp_servers: { own: server } } },
    },
  });
  const { agents } = parse(read(dir, MANIFEST_PATH)).profile;
  const servers = Object.fromEntries(
    agents.map((agent) => [agent.name, Object.keys(resolveToolsets(policy, agent).servers)]),
  );
  expect(servers).toMatchObject({ developer: ['shared', 'named'], pm: ['named'], reviewer: [], ask: ['own'] });

  write(dir, { [POLICY_PATH]: 'model: { mcp_servers: { old.docs: { command: serve } } }\n' });
  await cli(dir, ['upgrade', '--apply']);
  expect(parse(read(dir, POLICY_PATH)).model.mcp_servers).toEqual({ 'old.docs': { command: 'serve', tools: ['*'] } });
});

test('`skills add` takes a folder or a pinned commit, and nothing that leads out of it', async () => {
  const dir = await installed();
  const skill = (name) => `\uFEFF---\r\nname: ${name}\r\ndescription: About ${name}.\r\n---\r\nThe first steps.\r\n`;
  const source = folderWith({
    'near/SKILL.md': skill('near'),
    'far/skill.md': skill('far'),
    'far/notes/a.md': 'A',
    'linked/SKILL.md': skill('linked'),
    'bad/SKILL.md': skill('../bad'),
  });
  symlinkSync('../near/SKILL.md', join(source, 'linked/out'));
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Skills'],
  ])
    git(source, ...args);
  const commit = git(source, 'rev-parse', 'HEAD').trim();
  replaceIn(source, 'far/skill.md', 'first', 'later');
  git(source, 'commit', '-qam', 'Change');

  const add = async (...args) => (await cli(dir, ['skills', 'add', ...args])).stderr;
  expect([await add(join(source, 'near')), await add(`file://${source}#${commit}`, '--path', 'far')]).toEqual(['', '']);
  expect([
    await add(`file://${source}`),
    await add(join(source, 'linked')),
    await add(join(source, 'bad')),
    await add(join(source, 'near')),
  ]).toEqual(
    [/Pin the skill/, /a link leads/, /needs a `name`/, /already exists/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
  expect((await cli(dir, ['skills', 'view', 'far'])).stdout).toContain('The first steps.');
  expect(read(dir, '.codex/skills/far/notes/a.md')).toBe('A');
  await cli(dir, ['skills', 'disable', 'near']);
  const { skills } = JSON.parse((await cli(dir, ['skills', '--json'])).stdout);
  expect(Object.fromEntries(skills.map(({ name, state }) => [name, state]))).toMatchObject({
    far: 'enabled',
    near: 'disabled',
    pm: 'agent',
  });
});

test('a skill with a vast front matter is refused by name', async () => {
  const dir = await installed();
  const keys = Array.from({ length: 60_000 }, (_, at) => `key${at}: 1\n`).join('');
  write(dir, { '.codex/skills/vast/SKILL.md': `---\nname: vast\ndescription: Vast.\n${keys}---\nSteps.\n` });
  const { stdout, stderr } = await cli(dir, ['skills']);
  expect(stdout + stderr).toMatch(/vast.*front matter has more than/);
});
