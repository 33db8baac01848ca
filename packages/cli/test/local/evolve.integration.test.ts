import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../substrate-local/test/repository.ts';
import { eventually, machine, PASS } from './machine.ts';

function goals(...rows: [name: string, check: string, weight: number][]) {
  return `# Goals\n${rows.map(([name, check, weight]) => `\n## ${name}\n- **check:** \`${check}\`\n- **weight:** ${weight}\n`).join('')}`;
}

const fix = (...shell: string[]) => ({ shell, result: { summary: 'Meet the goal' } });
const stateFile = (repo, name: string) => join(repo.gitDir, 'open-autonomy/evolve', name);
const history = (repo) =>
  readFileSync(stateFile(repo, 'cycle-history.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ cycle, goal, outcome }) => `${cycle} ${goal} ${outcome ?? 'started'}`);

test('it repairs two goals by weight, goes on after kill -9, refuses a change that breaks a third, and never pushes', async () => {
  const { repo, json, launch, model } = await machine({
    files: {
      'GOALS.md': goals(
        ['light', 'test -f light', 3],
        ['title', 'grep -q Demo README.md', 5],
        ['heavy', 'test -f heavy', 9],
        ['greedy', 'test -f greedy', 1],
      ),
    },
    policy: { autonomy: { level: 'auto-merge', max_ci_retries: 0 } },
    script: {
      developer: [
        { hang: true },
        { ...fix('touch heavy'), require: 'test -f heavy' },
        { ...fix('touch light'), require: 'test -f light' },
        fix('touch greedy', 'echo Other > README.md'),
      ],
      reviewer: PASS,
    },
  });
  const origin = scratchFolder();
  repo.git('init', '--bare', origin);
  repo.git('remote', 'add', 'origin', origin);

  const first = launch('evolve');
  await eventually(() => expect(model.runs).toHaveLength(1));
  expect(JSON.parse(readFileSync(stateFile(repo, 'heartbeat.json'), 'utf8'))).toMatchObject({
    pid: first.child.pid,
    doing: 'cycle 1: heavy',
  });
  first.child.kill('SIGKILL');
  await first.ended;

  const { stopped, cycles, last } = await json('evolve');
  expect(history(repo)).toEqual([
    '1 heavy started',
    '1 heavy kept',
    '2 light started',
    '2 light kept',
    '3 greedy started',
    '3 greedy refused',
  ]);
  expect(cycles[2].reason).toContain('breaks a goal that was met: title');
  expect([stopped, last.fitness]).toEqual(['waiting', 94]);
  expect(repo.git('diff', '--name-only', 'main~2', 'main')).toBe('heavy\nlight');
  expect(model.runs.filter(({ agent }) => agent === 'reviewer')).toHaveLength(2);
  expect(repo.git('ls-remote', 'origin')).toBe('');
});

test('the kill switch stops a run under way, and a change cannot edit its own goals', async () => {
  const { repo, json, launch, model, home } = await machine({
    files: { 'GOALS.md': goals(['done', 'test -f done', 5]) },
    policy: { autonomy: { level: 'auto-merge', max_ci_retries: 0 } },
    script: { developer: [{ hang: true }, fix("sed -i.bak 's/test -f done/true/' GOALS.md; rm GOALS.md.bak")] },
  });
  const before = repo.git('rev-parse', 'main');
  const loop = launch('evolve', '--json');
  await eventually(() => expect(model.runs).toHaveLength(1));
  const killSwitch = join(home, '.config/evolve/KILL');
  mkdirSync(dirname(killSwitch), { recursive: true });
  writeFileSync(killSwitch, 'stop\n');
  expect(JSON.parse((await loop.ended).stdout).stopped).toBe('kill-switch');
  expect([(await json('evolve')).stopped, model.runs.length]).toEqual(['kill-switch', 1]);

  rmSync(killSwitch);
  expect((await json('evolve')).cycles).toMatchObject([
    { cycle: 1, outcome: 'refused', reason: expect.stringContaining('by which it is judged') },
  ]);
  expect(repo.git('rev-parse', 'main')).toBe(before);
});

test('it stops before any model runs when it cannot measure or record', async () => {
  const { repo, oa, model } = await machine({
    files: { 'GOALS.md': goals(['done', 'test -f done', 5], ['lint', 'no-such-linter', 1]) },
  });
  expect(await oa('evolve')).toMatchObject({
    code: 1,
    output: expect.stringContaining('The goal lint cannot be measured'),
  });

  repo.commit({ 'GOALS.md': goals(['done', 'test -f done', 5]) });
  mkdirSync(stateFile(repo, 'cycle-history.jsonl'));
  expect(await oa('evolve')).toMatchObject({
    code: 1,
    output: expect.stringContaining('cycle-history.jsonl could not be'),
  });
  expect(model.runs).toEqual([]);
});

test('a change that waited for approval does not land once the base has moved so that it breaks a goal', async () => {
  const { repo, oa, json } = await machine({
    files: { 'GOALS.md': goals(['done', 'test -f done', 5], ['apart', '! test -f done -a -f other', 5]) },
    policy: { autonomy: { level: 'develop-only' } },
    script: { developer: [fix('touch done')], reviewer: PASS },
  });
  expect((await json('evolve')).cycles).toMatchObject([{ outcome: 'waiting' }]);
  const moved = repo.commit({ other: '' });
  await oa('agent', '2', 'approve', repo.git('rev-parse', 'agent/issue-1'));
  await oa('evolve', '--max-cycles', '1');
  expect(JSON.stringify((await json('why', '1')).decisions)).toContain('breaks a goal that was met: apart');
  expect(repo.git('rev-parse', 'main')).toBe(moved);
});
