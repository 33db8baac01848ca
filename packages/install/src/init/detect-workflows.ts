/** The checks that a repository's own CI runs, as commands for the sandbox. */

import type { Mapping } from '@open-autonomy/core';
import { PINS } from '@open-autonomy/substrate-github';
import { BUNDLE_INSTALL, INSTALL_BUNDLER } from './detect-others.ts';
import { CREATE_VENV } from './detect-python.ts';
import { inFolder, type Project, type Toolchain } from './project.ts';
import { newest, readWorkflowJobs, type WorkflowJob, type WorkflowStep } from './workflow-jobs.ts';

/** They prepare what the runner has anyway, or only report. */
const HARMLESS_ACTION =
  /checkout|cache|upload|codecov|coveralls|harden-runner|setup-|action-setup|toolchain|composer-install/;
const NEEDS_MORE =
  /playwright|cypress|browser|\bdocker\b|\bmiri\b|\+nightly|cargo (?:install|fuzz|outdated|hack)|secrets\./;
const REPORTS_ONLY =
  /\$\{?GITHUB_|\$\{\{|codecov|coveralls|^(?:echo|cat|ls|env|git (?:config|fetch))\b[^\n&|]*$|^[\w .-]* (?:--version|-V|version)$/;
const PREPARES_RUNNER = /^(?:sudo |corepack |pipx |rustup |npm (?:i|install) (?:-g|--global)\b)/;
const INSTALLS =
  /^(?:\S*python[\d.]* -I?m )?(?:(?:npm|pnpm|yarn|bun|bundle|composer|poetry|pipenv|pdm|gem|\S*pip3?|uv pip) (?:ci|i|install|update)\b|uv (?:sync|venv)|go mod download|dotnet restore|yarn(?: --|$))/;
const RUNS_TESTS = /test|spec\b|\b(?:tox|nox|rake|check|verify)\b/;
const USES_PYTHON = /(?:^|\s)(?:pip3?|python[\d.]*)\s+(?:install|-I?m pip)/;
const ONLY_FOR_LOOKS = /^(?:FORCE_COLOR|CARGO_TERM_COLOR|PY_COLORS|CI|TERM)$/;

/** What installs each tool that a setup action would have brought. */
const TOOL_STEPS: [action: RegExp, step: Mapping][] = [
  [/setup-ruby/, INSTALL_BUNDLER],
  [/setup-uv/, { run: 'command -v uv || pipx install uv' }],
  [/pnpm\/action-setup/, { run: 'command -v pnpm || npm install --global pnpm' }],
  [/setup-bun/, { run: 'command -v bun || npm install --global bun' }],
  [/setup-deno/, { run: 'command -v deno || npm install --global deno' }],
];

function findVersion({ steps }: WorkflowJob, tool: string): string {
  return steps.find(({ action }) => action?.endsWith(`setup-${tool}`))?.inputs[`${tool}-version`] ?? '';
}

function findObstacle(job: WorkflowJob, all: WorkflowJob[]): string | undefined {
  const unknown = job.steps.find(
    ({ action, version }) => action && (!HARMLESS_ACTION.test(action) || /^(?:nightly|miri)/.test(version ?? '')),
  );
  const special = job.steps.map(({ run }) => run && !REPORTS_ONLY.test(run) && NEEDS_MORE.exec(run)?.[0]).find(Boolean);
  const major = (one: WorkflowJob): number => Number.parseInt(findVersion(one, 'node'), 10);
  const isForOldNode = major(job) < 18 && all.some((other) => major(other) > major(job));
  return (
    job.obstacle ??
    (unknown && `it uses the action ${unknown.action}`) ??
    ((special && `it needs ${special}`) || (isForOldNode && 'it is for an old version of Node') || undefined)
  );
}

function toolSteps(jobs: WorkflowJob[]): Mapping[] {
  const steps = jobs.flatMap((job) => job.steps);
  const pinned = (tool: 'node' | 'python'): Mapping[] => {
    const file = steps.map(({ inputs }) => inputs[`${tool}-version-file`]).find(Boolean);
    const versions = jobs.map((job) => findVersion(job, tool)).filter((version) => version && !version.includes('${{'));
    const version = newest(versions) ?? versions[0];
    const inputs = file ? { [`${tool}-version-file`]: file } : version && { [`${tool}-version`]: version };
    return inputs
      ? [{ uses: PINS[tool].uses, with: { ...inputs, ...(tool === 'node' && { 'package-manager-cache': false }) } }]
      : [];
  };
  const tools = TOOL_STEPS.filter(([pattern]) => steps.some(({ action = '' }) => pattern.test(action)));
  return [...pinned('node'), ...pinned('python'), ...tools.map(([, step]) => step)];
}

/** What an action does that a command must do here. */
function asCommand({ action = '', inputs, run }: WorkflowStep): string | undefined {
  if (action.endsWith('setup-ruby') && inputs['bundler-cache'] === 'true') return 'bundle install';
  return action.endsWith('composer-install') ? 'composer install --no-interaction' : run;
}

function withSurroundings(command: string, { env, folder }: WorkflowStep, inVenv: boolean): string {
  const variables = Object.entries(env)
    .filter(([name, value]) => !value.includes('${{') && !ONLY_FOR_LOOKS.test(name))
    .map(([name, value]) => `${name}=${/^[\w./:=-]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`}`);
  const place = folder?.replace(/^\$PWD\/?/, '');
  const placed = place && place !== '.' ? inFolder(place, command) : command;
  const before = [
    ...(inVenv ? ['. .venv/bin/activate'] : []),
    ...(variables.length > 0 ? [`export ${variables.join(' ')}`] : []),
  ];
  return [...before, placed].join(command.includes('\n') ? '\n' : ' && ');
}

/** Lines that stand alone are sorted one by one. A script with its own state or control stays whole. */
function splitRun(run: string): string[] {
  const hasState = /\\$|[&|]$|^\s*(?:cd|pushd|export|source|\.|if|for|while|case|set)\s|^\s*\w+=\S*$|<</m.test(run);
  return hasState
    ? [run]
    : run
        .split('\n')
        .map((line) => line.trim())
        .filter((line) => line && !line.startsWith('#'));
}

/** Undefined unless the CI shows how the tests are run. */
export function detectFromWorkflows(project: Project): { toolchain: Toolchain; callsOthers: boolean } | undefined {
  const all = readWorkflowJobs(project);
  const jobs = all.filter((job) => !findObstacle(job, all));
  const lines = jobs
    .flatMap((job) => job.steps)
    .flatMap((step) => splitRun(asCommand(step) ?? '').map((line) => ({ line, step })))
    .filter(({ line }) => !REPORTS_ONLY.test(line));
  // The system's Python is read-only in the sandbox.
  const inVenv = lines.some(({ line }) => USES_PYTHON.test(line));
  const [setupSteps, setup, commands] = [toolSteps(jobs), new Set(inVenv ? [CREATE_VENV] : []), new Set<string>()];
  for (const { line, step } of lines) {
    const command = withSurroundings(
      line === 'bundle install' ? BUNDLE_INSTALL : line.replace(' --system', ''),
      step,
      inVenv,
    );
    if (!PREPARES_RUNNER.test(line)) (INSTALLS.test(line) ? setup : commands).add(command);
    else if (!setupSteps.some(({ run }) => run === line)) setupSteps.push({ run: line });
  }
  if (![...commands].some((command) => RUNS_TESTS.test(command))) return undefined;
  const evidence = [...new Set(jobs.map(({ file }) => file))].join(', ');
  const leftOut = all
    .filter((job) => !jobs.includes(job))
    .map((job) => `${job.id} in ${job.file}: ${findObstacle(job, all)}`);
  return {
    toolchain: { name: 'your CI', evidence, setup: [...setup], commands: [...commands], setupSteps, leftOut },
    callsOthers: all.some(({ callsWorkflow }) => callsWorkflow),
  };
}
