/** Accounts for every job of a repository's CI: it becomes a job of the checks, or the reason is given. */

import { createHash } from 'node:crypto';
import type { WrittenJob } from '@open-autonomy/core';
import { codeSpan, firstFew, oneLine } from '@open-autonomy/gates';
import type { Project } from '../init/project.ts';
import type { ToolStep } from './actions.ts';
import { findPurpose, type Obstacle, type Purpose, splitScript } from './lines.ts';
import { type CiJob, type CiRow, readCiJobs } from './read-jobs.ts';
import { type Translation, translate } from './translate.ts';

/** One line of the table. */
export interface Account {
  /** As `file/job`. */
  job: string;
  status: 'covered' | 'not covered' | 'no check';
  /** Its names in `ci.jobs`, with commas between them. */
  as?: string | undefined;
  why?: string | undefined;
  /** The line of the policy that would cover it. */
  fix?: string | undefined;
  /** The job's workflow is started after each merge. */
  watched?: true | undefined;
  /** A hash of what the job would run. */
  digest: string;
}

export interface Coverage {
  accounts: Account[];
  /** The jobs of the checks. Those that test come first. */
  jobs: Record<string, WrittenJob>;
  tools: ToolStep[];
  runsTests: boolean;
  /** The image that the tests run on, where the CI names one. */
  runner: string | undefined;
  /** The workflows that can be started after a merge, for their jobs that are not covered. */
  watched: string[];
  /** The jobs that are not covered, with what they would have needed. */
  uncovered: { calls: string | undefined; translation: Translation | undefined }[];
}

type Candidate = Translation & { row: CiRow };

const UNUSUAL_ROW =
  /nightly|beta|alpha|pypy|graal|jruby|truffle|\bhead\b|dev\b|\d-?(?:rc|ea)|lowest|experimental":true|musl|i686|wasm|\dt\b|canary|\bnext\b|gotip/gi;
const PUBLISHING_NAME = /release|publish|deploy|autofix|auto-commit/i;
const MAIN_NAME = /^(?:unit[-_]?)?tests?$|^ci$|^build$/i;
const MACHINE_AXIS = /(?:^|[-_])(?:arch|architecture|target|triple|platform|os|cc|cxx|compiler|std|version)s?$/i;
const VERSION = /\d\.\d|^[~^<>=]+\d|^latest$/;
const MAX_ROWS_TAKEN = 16;
const SHARED_NAME = /^(?:ci|agent-review)$/i;

/** Says which tool a job needs in another version than the chosen one. Words such as `stable` go with any number. */
function findClash({ tools }: Translation, chosen: readonly ToolStep[]): string | undefined {
  const number = (version = ''): string => /^\d+(?:\.\d+)*/.exec(version)?.[0] ?? '';
  for (const { key, version } of tools) {
    const other = chosen.find((tool) => tool.key === key)?.version;
    const [shorter = '', longer = ''] = [number(version), number(other)].sort((a, b) => a.length - b.length);
    if (shorter && !`${longer}.`.startsWith(`${shorter}.`))
      return `it needs ${key.replace(/.*setup-|\/action-setup/, '')} ${version}, and the checks have ${other}`;
  }
  return undefined;
}

function listVersions({ tools, job }: Translation): string {
  return [job.env?.RUSTUP_TOOLCHAIN ? '0' : '1', ...tools.flatMap(({ version }) => version ?? [])].join(' ');
}

/** The scripts of a row that check something, as they are written. */
function listChecks({ row }: Candidate, purposes: Purpose[]): string[] {
  const isCheck = (line: string): boolean => purposes.includes(findPurpose(line)) && !/GITHUB_(?:ENV|PATH)/.test(line);
  return row.steps.flatMap(({ run = '', written = '' }) => (splitScript(run).some(isCheck) ? written : []));
}

/** The checks that an `if` keeps for rows on Linux other than those that are taken. */
function listLostChecks(taken: readonly Candidate[], rows: readonly Candidate[]): string[] {
  const [kept = [], lost = []] = [taken, rows.filter(({ row }) => !/windows|macos/i.test(row.runner))].map((some) =>
    some.flatMap((one) => listChecks(one, ['test', 'lint', 'other'])),
  );
  return [...new Set(lost)].filter((one) => !kept.includes(one)).map((one) => codeSpan(oneLine(one, 60)));
}

/** The row that can run, tests, is the most usual, suits the most `others`, checks most, and has the newest versions. */
function chooseRow(
  rows: readonly Candidate[],
  chosen: readonly ToolStep[],
  others: Candidate[][] = [],
): Candidate | undefined {
  const ranked = rows.map((one) => ({
    one,
    rank: [
      Number(/windows|macos/i.test(one.row.runner)),
      Number(!!one.obstacle),
      Number(!one.runsTests),
      Number(!!findClash(one, chosen)),
      JSON.stringify(one.row.matrix).match(UNUSUAL_ROW)?.length ?? 0,
      others.filter((theirs) => theirs.every((row) => findClash(row, one.tools))).length,
      -listChecks(one, ['test', 'lint']).length,
    ],
  }));
  return ranked.sort(
    (a, b) =>
      a.rank.map((value, at) => value - (b.rank[at] ?? 0)).find(Boolean) ??
      listVersions(b.one).localeCompare(listVersions(a.one), 'en', { numeric: true }),
  )[0]?.one;
}

/**
 * The matrix rows to run. One row stands for those that differ in their machine or versions, but not for another shard,
 * task or folder.
 */
function listRowsToRun(best: Candidate, rows: readonly Candidate[]): Candidate[] {
  const machine = ({ row, tools }: Candidate): string =>
    JSON.stringify([
      row.runner,
      Object.entries(row.matrix ?? {}).filter(
        ([axis, value]) => MACHINE_AXIS.test(axis) || VERSION.test(String(value)),
      ),
      tools.flatMap(({ key, version }) => (version || key.startsWith('rustup') ? [key, version] : [])),
    ]);
  const work = ({ job: { commands, working_directory, env } }: Candidate): string =>
    JSON.stringify([commands, working_directory, env]);
  const others = rows.filter(
    (one) =>
      !one.obstacle &&
      one.job.commands.length > 0 &&
      machine(one) === machine(best) &&
      !JSON.stringify(one.row.matrix).match(UNUSUAL_ROW),
  );
  const all = [best, ...others];
  return all.filter((one, at) => all.findIndex((other) => work(other) === work(one)) === at).slice(0, MAX_ROWS_TAKEN);
}

function mayPublish({ id, isDeployment, rows, calls = '' }: CiJob): boolean {
  const steps = rows.flatMap((row) => row.steps);
  const isPublishing = ({ uses = '', run = '' }): boolean =>
    PUBLISHING_NAME.test(uses) || splitScript(run).some((line) => findPurpose(line) === 'publish');
  return !!isDeployment || PUBLISHING_NAME.test(id + calls) || steps.some(isPublishing);
}

function explainNoCheck(job: CiJob, best: Candidate | undefined): string | undefined {
  if (job.noCheck || job.fault) return job.noCheck;
  const isForPublishing = PUBLISHING_NAME.test(`${job.file} ${job.id}`) || best?.publishes;
  if (job.isDeployment || (isForPublishing && !best?.runsTests))
    return mayPublish(job) || best?.publishes
      ? 'it publishes or deploys'
      : 'it runs no test, in a workflow that publishes or deploys';
  if (!best) return undefined;
  const readsCode = best.row.steps.some(({ uses = '' }) => /checkout|download-artifact/.test(uses));
  if (!readsCode && !best.runsTests) return 'it reads none of the code';
  return !best.obstacle && best.job.commands.length === 0 ? 'it only installs or reports' : undefined;
}

function findJobObstacle(job: CiJob, best: Candidate | undefined, chosen: readonly ToolStep[]): Obstacle | undefined {
  if (job.fault) return { why: `it cannot be read: ${job.fault}`, fix: '' };
  const byHand = `ci.jobs.${nameJob(job, {})}: { commands: [...] }`;
  if (!best) return { why: `it calls ${job.calls?.replace(/@.*/, '')}, which is not in this repository`, fix: byHand };
  const clash = findClash(best, chosen);
  return best.obstacle ?? (clash === undefined ? undefined : { why: clash });
}

function nameJob({ file, id }: CiJob, taken: Record<string, unknown>): string {
  const spell = (words: string): string =>
    words
      .replace(/[^\w-]+/g, '-')
      .replace(/^(?![A-Za-z_])/, '_')
      .slice(0, 60);
  const [short, long] = [spell(id), spell(`${file.replace(/\.\w+$/, '')}-${id}`)];
  const names = [short, long, ...Object.keys(taken).map((_, at) => `${long}-${at + 2}`)];
  return names.find((name) => !Object.hasOwn(taken, name) && !SHARED_NAME.test(name)) ?? long;
}

function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 8);
}

/** `own` are the maintainer's own jobs, whose names are taken. */
export function readCoverage(project: Project, own: Record<string, unknown> = {}): Coverage {
  const all = readCiJobs(project).map((job) => {
    const rows = job.noCheck ? [] : job.rows.map((row): Candidate => ({ ...translate(row, project), row }));
    const best = chooseRow(rows, []);
    const isMain = MAIN_NAME.test(job.id.split('/').at(-1) ?? '') && !/legacy|old|compat/i.test(job.file);
    const rank = best?.runsTests && !best.obstacle ? Number(!isMain) : 2;
    return { job, rows, rank };
  });
  const coverage: Coverage = {
    accounts: [],
    jobs: {},
    tools: [],
    runsTests: false,
    runner: undefined,
    watched: [],
    uncovered: [],
  };
  const { accounts, jobs, tools, watched } = coverage;
  const runnable = all.map(({ rows }) => rows.filter(({ obstacle }) => !obstacle)).filter(({ length }) => length > 0);
  for (const { job, rows } of all.toSorted((a, b) => a.rank - b.rank)) {
    const best = chooseRow(rows, tools, runnable);
    const name = [job.file, job.id].filter(Boolean).join('/');
    const noCheck = explainNoCheck(job, best);
    const obstacle = findJobObstacle(job, best, tools);
    if (noCheck) accounts.push({ job: name, status: 'no check', why: noCheck, digest: digestOf(noCheck) });
    else if (obstacle || !best) {
      const ofFile = all.map((other) => other.job).filter(({ file }) => file === job.file);
      const isHarmless = !ofFile.some(mayPublish);
      const isWatched = job.isDispatchable && isHarmless && !ofFile.some(({ mayDoMore }) => mayDoMore);
      const callsOthers = ofFile.some(({ calls, id }) => calls || id.includes('/'));
      if (isWatched && !watched.includes(job.file)) watched.push(job.file);
      const whole = `ci.workflows: [${job.file}]${job.isDispatchable ? '' : ', with `workflow_dispatch:` under its `on:`'}`;
      const fix =
        obstacle?.fix ??
        (obstacle?.why.includes('secret') || !isHarmless || callsOthers
          ? `ci.required_checks: [ci, ${job.id}]`
          : whole);
      accounts.push({
        job: name,
        status: 'not covered',
        why: obstacle?.why,
        fix: fix || undefined,
        watched: isWatched || undefined,
        digest: digestOf([obstacle?.why, isWatched]),
      });
      coverage.uncovered.push({ calls: job.calls, translation: best });
    } else {
      const taken = listRowsToRun(best, rows);
      const names = taken.map((row, at) => {
        const as = nameJob(at === 0 ? job : { ...job, id: `${job.id}-${at + 1}` }, { ...own, ...jobs });
        jobs[as] = { ...(job.paths.length > 0 && { paths: job.paths }), ...row.job };
        return as;
      });
      const needed = taken.flatMap((row) => row.tools);
      const lost = listLostChecks(taken, rows);
      const remarks = [
        rows.length > taken.length && `${taken.length === 1 ? 'one' : taken.length} of its ${rows.length} rows`,
        best.leftOut.length > 0 && `without ${best.leftOut.join(', ')}`,
        lost.length > 0 && `only other rows run ${firstFew(lost)}`,
      ];
      tools.push(
        ...needed.filter(({ key }, at) => ![...tools, ...needed.slice(0, at)].some((tool) => tool.key === key)),
      );
      if (best.runsTests && !coverage.runsTests) coverage.runner = /^ubuntu-\d+\.\d+$/.exec(best.row.runner)?.[0];
      coverage.runsTests ||= best.runsTests;
      const digest = digestOf([
        names.map((as) => jobs[as]),
        needed.map(({ key, version }) => [key, version]),
        best.row.runner,
      ]);
      accounts.push({
        job: name,
        status: 'covered',
        as: names.join(', '),
        why: remarks.filter(Boolean).join('; ') || undefined,
        digest,
      });
    }
  }
  const order = ['covered', 'not covered', 'no check'];
  accounts.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
  return coverage;
}
