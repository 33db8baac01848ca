// Takes an issue to a merge with `simulate`, as a whole process, and counts what GitHub would bill. Build first.
import { spawnSync } from 'node:child_process';
import { availableParallelism, loadavg } from 'node:os';
import { fileURLToPath } from 'node:url';
import { compile } from '@open-autonomy/install/compile/compile';
import type { Report } from '@open-autonomy/scenarios';
import { parse } from 'yaml';

const PROGRAM = fileURLToPath(new URL('../../bin/open-autonomy.js', import.meta.url));
const SCENARIO = fileURLToPath(
  new URL('../workload/self-driving-conformance/scenarios/review-low-risk-merge.yml', import.meta.url),
);
const ROUNDS = 5;

function round(): { seconds: number; report: Report } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [PROGRAM, 'simulate', '--scenario', SCENARIO, '--json'],
    {
      env: { PATH: process.env.PATH },
      encoding: 'utf8',
    },
  );
  if (status !== 0) throw new Error(`The scenario failed:\n${stderr}`);
  return { seconds: (performance.now() - start) / 1000, report: JSON.parse(stdout) };
}

const load = loadavg()[0] ?? 0;
const rounds = Array.from({ length: ROUNDS }, round).sort((one, other) => one.seconds - other.seconds);
const median = rounds[ROUNDS >> 1] as (typeof rounds)[number];
const jobs = median.report.timeline.flatMap((moment) => (moment.kind === 'job' ? [moment] : []));
// A command costs one job of control before the dispatch. A launch by the PM does not.
const merged = jobs.findLastIndex(({ name }) => name === 'autonomy-control/control') + 1;
const fromDispatch = jobs.slice(
  jobs.findIndex(({ name }) => name === 'developer/admit'),
  merged,
);

const requestsOf = (some: typeof jobs): number => some.reduce((sum, job) => sum + job.api_requests, 0);

const { plan } = await compile({ profile: 'self-driving', target: 'gh-actions' });
function runnerOf(name: string): string {
  const [workflow, job = ''] = name.split('/');
  const file = plan.files.find(({ path }) => path === `.github/workflows/${workflow}.yml`);
  return parse(String(file?.content)).jobs[job]['runs-on'];
}
const onFullRunners = fromDispatch.filter(({ name }) => runnerOf(name) !== 'ubuntu-slim');

console.table(jobs.map(({ name, duration_ms, api_requests }) => ({ name, duration_ms, api_requests })));
const rows = [
  {
    what: 'issue to merge, seconds, with start-up and compile',
    measured: Number(median.seconds.toFixed(1)),
    target: 10,
  },
  { what: 'jobs from dispatch to merge', measured: fromDispatch.length, target: 9 },
  { what: 'of those, not on slim runners', measured: onFullRunners.length, target: 3 },
  { what: 'API requests, from the command to the check of main', measured: requestsOf(jobs), target: 75 },
];
console.table(rows.map((row) => ({ ...row, met: row.measured <= row.target })));
console.log(`With the command and the check of main: ${jobs.length} jobs.`);
console.log(
  `Node ${process.version}, ${availableParallelism()} cores, load ${load.toFixed(1)} before. Median of`,
  rounds.map(({ seconds }) => seconds.toFixed(1)).join(', '),
);
