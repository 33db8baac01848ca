// Times `admit` on the git log store, from an empty cache as in a fresh job, with a short log and with a long one.
// The code host is in memory and answers at once, so the log's share of the time is as large as it can be.
import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Installation, resolvePolicy } from '@open-autonomy/core';
import { emptyIndex, indexRecord, seal } from '@open-autonomy/gates';
import { admit, gitLogStore, INDEX_FILE, LOG_BRANCH, recordFile, type Services } from '@open-autonomy/runtime';
import { chooseRules, withGround } from '../faults/history.ts';
import { Random } from '../faults/random.ts';
import { Scheduler } from '../faults/scheduler.ts';
import { fakeRepository } from '../faults/world/git.ts';
import { actorOf, fakeHost, type Instant } from '../faults/world/host.ts';
import { fakeBudgets } from '../faults/world/proxy.ts';
import { US } from '../faults/world/state.ts';
import { TRUNK, World } from '../faults/world/world.ts';

const SIZES = [100, 100_000];
const RECORDS_IN_THREAD = 20;
const COMMITS = 100;
const ROUNDS = 9;
const TARGET = 1.5;

function makeLog(url: string, records: number): void {
  execFileSync('git', ['init', '--quiet', '--bare', url]);
  const file = ([path, text]: [string, string]): string => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const stamp = { runId: '1', actor: 'control', now: '2026-01-05T08:00:00Z', version: '0', profile: 'p', secrets: [] };
  const index = emptyIndex();
  const commands: string[] = [];
  for (let seq = 1; seq <= records; seq += 1) {
    if ((seq - 1) % (records / COMMITS) === 0)
      commands.push(`commit refs/heads/${LOG_BRANCH}\ncommitter Bot <bot@example.com> ${seq} +0000\ndata 0\n`);
    const issue = Math.ceil(seq / RECORDS_IN_THREAD);
    const record = seal({ kind: 'notice/informed', issue, reason: 'A decision. '.repeat(10) }, { ...stamp, seq });
    indexRecord(index, record);
    commands.push(file(recordFile(record)));
  }
  commands.push(file([INDEX_FILE, JSON.stringify(index)]));
  execFileSync('git', ['fast-import', '--quiet'], { cwd: url, input: commands.join('') });
}

function promised<Port>(port: Instant<Port>): Port {
  const calls = Object.entries(port) as [string, (...args: unknown[]) => unknown][];
  return Object.fromEntries(calls.map(([name, call]) => [name, async (...args: unknown[]) => call(...args)])) as Port;
}

/** Admits the developer on issue 1, and takes that record back so that the next round does the same work. */
async function timeAdmit(installation: Installation, url: string, scratch: string): Promise<number> {
  const random = new Random(1);
  const world = new World(chooseRules(random), new Scheduler(), random);
  world.open('owner', 'Add an option', 'Please.');
  const job = { name: 'developer/admit', run: '2', item: 1, started: 0, lastWrite: 0, disturbed: false };
  const unused = (): never => {
    throw new Error('An admission starts no job.');
  };
  const runner = { launch: unused, get: unused, list: unused, update: unused, cancel: unused };
  const host = promised<Services['host']>(fakeHost(world, job, []));
  const services: Services = {
    installation,
    host: { ...host, self: actorOf(US), defaultBranch: TRUNK },
    repository: promised(fakeRepository(world, job, new Map())),
    log: gitLogStore({ remote: { url }, folder: mkdtempSync(join(scratch, 'cache-')) }),
    jobs: { runner, startChecks: unused, wakeControl: unused, linkTo: unused },
    budgets: promised(fakeBudgets(world, job)),
    run: { id: job.run, attempt: 1 },
    secrets: [],
    notify: unused,
    say: () => {},
    sleep: unused,
  };
  const start = performance.now();
  const admitted = await admit(services, 'developer', { kind: 'dispatch', actor: actorOf('owner'), item: 1 });
  const ms = performance.now() - start;
  if (!admitted?.ticket) throw new Error('The developer was not admitted.');
  execFileSync('git', ['update-ref', `refs/heads/${LOG_BRANCH}`, `${LOG_BRANCH}~1`], { cwd: url });
  return ms;
}

await withGround(async ({ profile, folder }) => {
  const proxy = { url: undefined, audience: '' };
  const installation = { version: '0', profile, policy: resolvePolicy(profile.box), maintainers: [], proxy };
  const logs = SIZES.map((records) => ({ records, url: join(folder, `origin-${records}`), times: [] as number[] }));
  for (const { url, records } of logs) makeLog(url, records);
  // The sizes take turns, so that a change in the machine's load falls on both alike.
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { url, times } of logs) times.push(await timeAdmit(installation, url, folder));
  }
  const medians = logs.map(({ times }) => Math.round(times.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? 0));
  console.table(logs.map(({ records }, at) => ({ records, 'median ms': medians[at] })));
  const ratio = (medians[1] ?? 0) / (medians[0] ?? 1);
  console.log(`The long log takes ${ratio.toFixed(2)} times as long. The target is at most ${TARGET}.`);
  process.exitCode = ratio <= TARGET ? 0 : 1;
});
