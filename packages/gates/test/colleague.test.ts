import { describe, expect, it } from 'vitest';
import { capacityWait } from '../src/admit/capacity.ts';
import { judgeUpdate } from '../src/others/updates.ts';
import { actor, agent, kinds, thread } from './thread.ts';

describe("somebody else's work on the issue", () => {
  const CLAIMS = [
    ['an assignee', (facts) => Object.assign(facts.item, { assignees: ['ada'] })],
    ['a pull request', (facts) => Object.assign(facts.timeline, { closers: [{ number: 9, author: actor('ada') }] })],
  ];

  it.each(CLAIMS)('%s that appears meanwhile holds the merge, until a maintainer approves', (_, claim) => {
    const issue = thread();
    issue.propose();
    claim(issue.facts);
    expect(issue.settle().do).not.toBe('merge');
    expect(issue.facts.history.at(-1).reason).toContain('ada');
    issue.command('owner', '/agent approve 1111111');
    expect(issue.settle().do).toBe('merge');
  });

  it.each(CLAIMS)('%s that stood when a maintainer asked for the work holds nothing', (_, claim) => {
    const issue = thread();
    claim(issue.facts);
    issue.propose();
    expect(issue.settle().do).toBe('merge');
  });
});

describe("a bot's update", () => {
  function judge(allowed, patches, author = 'dependabot[bot]') {
    const issue = thread({ policy: { autonomy: { merge_updates: allowed } } });
    issue.facts.pull = { number: 1, title: 'Bump a from 1.4.2 to 1.4.3', body: '', author: actor(author) };
    issue.record([
      {
        kind: 'publish/adopted',
        issue: 1,
        pr: 1,
        head: '1'.repeat(40),
        agent: 'developer',
        reason: 'Ours.',
        detail: { branch: 'bump' },
      },
    ]);
    const diff = Object.entries(patches).map(([path, patch]) => ({ path, patch: `\n@@\n${patch}` }));
    return judgeUpdate(issue.facts, diff);
  }
  const freed = (allowed, patch, author?) =>
    judge(allowed, { 'package.json': patch, 'package-lock.json': patch, 'index.js': patch }, author).freed;

  const hash = (digit, length = 64) => digit.repeat(length);
  const ENTRIES = {
    'package-lock.json': (version, digit) => [
      `"version": "${version}",`,
      `"resolved": "https://registry.example/a/-/a-${version}.tgz",`,
      `"integrity": "sha512-${hash(digit, 86)}==",`,
    ],
    'pnpm-lock.yaml': (version, digit) => [`a@${version}:`, `resolution: {integrity: sha512-${hash(digit, 86)}==}`],
    'yarn.lock': (version, digit) => [`version: ${version}`, `checksum: 10c0/${hash(digit, 128)}`],
    'Cargo.lock': (version, digit) => [`version = "${version}"`, `checksum = "${hash(digit)}"`],
    'go.sum': (version, digit) => [`example.com/a v${version} h1:${hash(digit, 43)}=`],
    'Gemfile.lock': (version) => [`a (${version})`],
    'uv.lock': (version, digit) => [
      `version = "${version}"`,
      `sdist = { url = "https://files.example/${hash(digit, 2)}/${hash(digit, 2)}/${hash(digit, 60)}/a-${version}.tar.gz", hash = "sha256:${hash(digit)}", size = ${digit}00, upload-time = "202${digit}-01-01T10:00:0${digit}.5Z" }`,
    ],
  };
  const bump = (path, to) =>
    [
      ...ENTRIES[path]('1.4.2', '1').map((line) => `-${line}`),
      ...ENTRIES[path](to, '2').map((line) => `+${line}`),
    ].join('\n');

  it('takes a range in a lockfile for its version', () => {
    const patch = '-"ms": "2.1.2"\n+"ms": "^2.1.3"';
    expect(freed('patch', patch)).toEqual([]);
    expect(judge('patch', { 'package-lock.json': patch })).toEqual({ freed: ['package-lock.json'] });
  });

  it.each(Object.keys(ENTRIES))('is measured by %s, whatever its title says', (path) => {
    expect(judge('patch', { [path]: bump(path, '1.4.3') })).toEqual({ freed: [path] });
    for (const to of ['2.0.0', '1.5.0', '1.4.1'])
      expect(judge('patch', { [path]: bump(path, to) })).toEqual({
        freed: [],
        obstacle: expect.stringContaining(`from 1.4.2 to ${to}`),
      });
    expect(judge('patch', { [path]: bump(path, '1.4.3-beta.1') }).freed).toEqual([]);
  });

  it.each([
    ['a larger step', bump('package-lock.json', '2.0.0')],
    ['a new package', `${bump('package-lock.json', '1.4.3')}\n+"node_modules/b": {\n+"version": "1.0.0",`],
    ['another host', bump('package-lock.json', '1.4.3').replace(/example(?=.*1\.4\.3)/, 'invalid')],
    ['other content under the same version', bump('package-lock.json', '1.4.2')],
  ])('is not small where the manifest is and the lockfile has %s', (_name, lock) => {
    const verdict = judge('patch', { 'package.json': '-"a": "1.4.2"\n+"a": "1.4.3"', 'package-lock.json': lock });
    expect(verdict).toEqual({ freed: [], obstacle: expect.stringContaining('package-lock.json') });
  });

  it.each([
    ['none', '1.2.3', '1.2.4', false],
    ['patch', '1.2.3', '1.2.4', true],
    ['patch', '1.2.3', '1.3.0', false],
    ['minor', '1.2.3', '1.3.0', true],
    ['minor', '1.2.3', '2.0.0', false],
    ['minor', '0.2.3', '0.3.0', false],
  ])('with `merge_updates: %s`, from %s to %s, frees its manifests: %s', (allowed, from, to, isFree) => {
    expect(freed(allowed, `-"a": "${from}"\n+"a": "${to}"`)).toEqual(
      isFree ? ['package.json', 'package-lock.json'] : [],
    );
  });

  it('frees nothing if more than a version changes, or a person made it', () => {
    expect(freed('minor', '-"a": "1.2.3"\n+"b": "1.2.4"')).toEqual([]);
    expect(freed('minor', '-"a": "1.2.3"\n+"a": "1.2.4"\n+"postinstall": "x"')).toEqual([]);
    expect(freed('minor', '-"a": "1.2.3"\n+"a": "1.2.4"', 'ada')).toEqual([]);
  });
});

it('agents whose workspace is shared take turns, and others do not wait for them', () => {
  const { facts } = thread();
  const [one, other] = ['planner', 'ask'].map((name) => ({ ...agent(name), takesTurns: true }));
  const world = { ...facts, profile: { ...facts.profile, agents: [one, other, agent('pm')] } };
  const taken = [{ agent: 'planner', item: 5 }];
  expect(capacityWait(world, other, 1, taken)).toContain('take turns');
  expect(capacityWait(world, agent('pm'), 1, taken)).toBeUndefined();
});

it.each([
  ['agent', 'dispatch/queued', 'New words.'],
  ['person', 'run/effect_failed', 'Old words.'],
])('`update_launch` of a queued run whose cause is `%s` gives %s', (cause, kind, note) => {
  const issue = thread();
  const request = { cause, by: 'somebody', at: issue.facts.now, note: 'Old words.' };
  issue.record([{ kind: 'dispatch/queued', issue: 1, agent: 'developer', reason: 'Later.', detail: { request } }]);
  const asked = { type: 'update_launch', agent: 'developer', text: 'New words.' };
  expect(kinds(issue.ask('pm', { request: {} }, asked))).toEqual([kind]);
  expect(issue.facts.index.launches).toMatchObject([{ note }]);
});
