import { devNull } from 'node:os';
import { join } from 'node:path';
import { type CheckJob, inFolder, listDeveloperJobs, type Policy, plural } from '@open-autonomy/core';
import { logExcerpt, oneLine, redact, redactedJson } from '@open-autonomy/gates';
import type { CommandRun, TestReport } from '../ports/prover.ts';
import type { Sandbox } from '../ports/sandbox.ts';
import type { WorkServices } from '../services.ts';

export interface CommandRunner extends Pick<WorkServices, 'env' | 'signal' | 'say' | 'secrets'> {
  workspace: { folder: string };
  sandbox: Pick<Sandbox, 'shell'>;
}

/** Where a command runs, and with which further variables. */
export type Place = Pick<CheckJob, 'folder' | 'env'>;

const AT_ROOT: Place = { folder: '.', env: {} };

/** Of a passing command's output, its end goes to the job's log. */
const SHOWN_CHARS = 2000;

export interface CommandFailure {
  /** What the command printed and how it ended, redacted. */
  log: string;
  /** Set when the command was ended before it had a result. */
  cutShort?: 'timeout' | 'killed' | undefined;
}

/** What a shell gives for a program that the system has killed. */
const KILLED = 137;

/** Keep enough of a command's output to read all of a TAP report, which has a line for each assertion. */
const KEPT_CHARS = 16_000_000;
const LOGGED_CHARS = 64_000;
const SHOWN_FAILURES = 30;

/**
 * Sets the variables that make runners report test by test. Python's bytecode cache is turned off, since it can hide a
 * new version of a file of the same size.
 */
function forReports(env: Record<string, string>, folder: string): Record<string, string> {
  const add = (name: string, option: string): string => [option, env[name]].filter(Boolean).join(' ');
  return {
    ...env,
    PYTEST_ADDOPTS: add('PYTEST_ADDOPTS', `--junitxml=${JSON.stringify(join(folder, '.git/reports/pytest.xml'))}`),
    GOFLAGS: add('GOFLAGS', '-test.v'),
    PYTHONDONTWRITEBYTECODE: '1',
  };
}

/**
 * Adds a job's own variables, and those that a step of a workflow may expect. Only `$PATH` and `$GITHUB_WORKSPACE` are
 * expanded in their values.
 */
function withJobVariables(env: Record<string, string>, root: string, own: Place['env']): Record<string, string> {
  const unread = ['GITHUB_ENV', 'GITHUB_OUTPUT', 'GITHUB_PATH', 'GITHUB_STEP_SUMMARY'].map((name) => [name, devNull]);
  const fill = (value: string): string =>
    value.replace(/\$(PATH|GITHUB_WORKSPACE)\b/g, (_, name) => (name === 'PATH' ? (env.PATH ?? '') : root));
  const filled = Object.entries(own).map(([name, value]) => [name, fill(value)]);
  return { ...env, GITHUB_WORKSPACE: root, ...Object.fromEntries([...unread, ...filled]) };
}

/**
 * Adds the jobs' variables, so that tests run in an agent's shell as they do in the checks. Of two values, the first
 * job's holds.
 */
export function withDeveloperVariables(
  policy: Policy,
  env: Record<string, string>,
  root: string,
): Record<string, string> {
  const own = listDeveloperJobs(policy).map((job) => job.env);
  return withJobVariables(env, root, Object.assign({}, ...own.reverse()));
}

/** Runs one command in the sandbox until `deadline`, which is by `performance.now()`. */
export async function runCommand(
  { sandbox, workspace: { folder }, env, signal }: Omit<CommandRunner, 'say' | 'secrets'>,
  command: string,
  deadline: number,
  place: Place,
): Promise<CommandRun> {
  // Cap the timeout at the longest that a timer takes.
  const timeoutMs = Math.max(1, Math.round(Math.min(deadline - performance.now(), 2 ** 31 - 1)));
  const startedAt = Date.now();
  const outcome = await sandbox.shell(inFolder(place.folder, command), {
    cwd: folder,
    env: forReports(withJobVariables(env, folder, place.env), folder),
    timeoutMs,
    signal,
    keptChars: KEPT_CHARS,
  });
  return { ...outcome, command, startedAt, endedAt: Date.now() };
}

function listFailures({ failures, ran }: TestReport): string {
  const lines = failures
    .slice(0, SHOWN_FAILURES)
    .map(({ name, message }) => `- ${oneLine(name, 160)}${message && `: ${oneLine(message, 160)}`}`);
  return `${failures.length} of ${ran} tests failed:\n${lines.join('\n')}\n\n`;
}

/** `minutes` is the time for all the commands together, which ends at `deadline`. */
export interface TimeLimit {
  minutes: number;
  deadline: number;
}

export function startLimit(minutes: number, latest: number = Number.POSITIVE_INFINITY): TimeLimit {
  return { minutes, deadline: Math.min(performance.now() + minutes * 60_000, latest) };
}

/** Runs one command, and says so in the job's log. `readReport` lets a failure name its tests. */
export async function runLogged(
  runner: CommandRunner,
  command: string,
  { minutes, deadline }: TimeLimit,
  place: Place,
  readReport?: (run: CommandRun) => TestReport | undefined,
): Promise<CommandRun & { failure?: CommandFailure }> {
  const { say, secrets } = runner;
  const typed = inFolder(place.folder, command);
  say(`Running: ${typed}`);
  const ran = await runCommand(runner, command, deadline, place);
  const run = { ...ran, report: readReport?.(ran) };
  // The cut may have split a secret, which redaction would then miss, so the first word goes too.
  const output =
    run.output.length > LOGGED_CHARS ? run.output.slice(-LOGGED_CHARS).replace(/^\S{0,4096}/, '[…]') : run.output;
  const { exitCode, report } = run;
  if (exitCode === 0) {
    say(`Passed: ${typed}\n${redact(output, secrets).slice(-SHOWN_CHARS)}`.trimEnd());
    return run;
  }
  // Allow 100 ms, since a timer may fire a moment early.
  const timedOut = exitCode === undefined && performance.now() >= deadline - 100;
  const ended = exitCode === undefined ? 'It was stopped.' : `It exited with code ${exitCode}.`;
  const how = timedOut ? `It timed out. These may take ${plural(minutes, 'minute')}.` : ended;
  const named = report?.failures.length
    ? listFailures(JSON.parse(redactedJson({ ...report, names: [] }, secrets)))
    : '';
  const failure: CommandFailure = {
    log: redact(`$ ${typed}\n${named}${logExcerpt(redact(output, secrets))}\n${how}`, secrets),
    cutShort: timedOut ? 'timeout' : exitCode === undefined || exitCode === KILLED ? 'killed' : undefined,
  };
  return { ...run, failure };
}

/** What `ci.setup` and these jobs install with, in order. */
export function listSetup({ ci }: Pick<Policy, 'ci'>, jobs: readonly CheckJob[]): [command: string, Place][] {
  const shared = ci.setup.map((command): [string, Place] => [command, { ...AT_ROOT, env: jobs[0]?.env ?? {} }]);
  return [...shared, ...jobs.flatMap((job) => job.setup.map((command): [string, Place] => [command, job]))];
}

/** Runs the set-up commands, and gives the first failure. */
export async function runSetup(
  runner: CommandRunner,
  policy: Pick<Policy, 'ci'>,
  jobs: readonly CheckJob[],
  limit: TimeLimit,
): Promise<CommandFailure | undefined> {
  for (const [command, place] of listSetup(policy, jobs)) {
    const { failure } = await runLogged(runner, command, limit, place);
    if (failure) return failure;
  }
  return undefined;
}
