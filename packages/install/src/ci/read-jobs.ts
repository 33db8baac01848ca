/** Every job of a repository's workflows, as a pull request would start it. Local workflows and actions are spelt out. */

import { posix } from 'node:path';
import { isMapping, type Mapping, valueAt, WORKFLOWS_DIR } from '@open-autonomy/core';
import type { Project } from '../init/project.ts';
import { Scope } from './expressions.ts';
import { listRows } from './matrix.ts';
import { listEvents, readDefinition, toMapping } from './workflow-files.ts';

export interface CiStep {
  /** The action as written, with its version. */
  uses?: string | undefined;
  inputs: Record<string, string>;
  run?: string | undefined;
  /** `run` as it is written, which is the same in every row. */
  written?: string | undefined;
  shell: string;
  folder: string;
  /** The step's variables, besides the job's. */
  env: Record<string, string>;
}

/** One row of a job's matrix. */
export interface CiRow {
  matrix: Mapping | null;
  runner: string;
  env: Record<string, string>;
  services: Record<string, Mapping>;
  hasContainer: boolean;
  steps: CiStep[];
}

export interface CiJob {
  file: string;
  /** Empty for a file that could not be read. */
  id: string;
  /** Whether a person or a program may start its workflow, with no inputs. */
  isDispatchable: boolean;
  paths: string[];
  rows: CiRow[];
  isDeployment?: boolean;
  /**
   * Whether a dispatch may do more than check: the job has a secret, may write, or acts only on some branch or event.
   */
  mayDoMore?: boolean;
  /** Why the job is no check of a pull request. */
  noCheck?: string | undefined;
  /** A workflow of another repository that it calls. */
  calls?: string;
  fault?: string;
}

/** How deep local workflows and actions may nest, which is GitHub's own limit. */
const MAX_DEPTH = 10;
const MAX_STEPS = 1000;
const MAX_CALLS = 32;
const DOES_MORE = /github\.(?:ref|event_name)|secrets\.(?!GITHUB_TOKEN|CODECOV|COVERALLS)|"secrets":|:"write/;

function fillInputs(declared: unknown, given: unknown, scope: Scope): Mapping {
  const usual = Object.entries(toMapping(declared)).map(([name, input]) => [name, toMapping(input).default ?? '']);
  return toMapping(scope.value({ ...Object.fromEntries(usual), ...toMapping(given) }));
}

function readSteps(
  project: Project,
  written: unknown,
  scope: Scope,
  usual: Mapping,
  outerEnv = {},
  depth = 0,
): CiStep[] {
  const steps: CiStep[] = [];
  for (const step of [written ?? []].flat().map(toMapping)) {
    const env = { ...outerEnv, ...scope.texts(step.env) };
    const own = scope.with({ env: { ...toMapping(scope.contexts.env), ...env } });
    if (steps.length > MAX_STEPS || !own.holds(step.if) || own.text(step['continue-on-error']) === 'true') continue;
    const uses = step.uses === undefined ? undefined : String(step.uses);
    const home = uses && /^[.$]\//.test(uses) && depth < MAX_DEPTH ? posix.normalize(uses.slice(2) || '.') : undefined;
    const text =
      home &&
      !home.startsWith('..') &&
      ['yml', 'yaml'].map((end) => project.text(posix.join(home, `action.${end}`))).find(Boolean);
    const action = text ? readDefinition(`${home}`, text, false) : undefined;
    if (isMapping(action) && valueAt(action, ['runs', 'using']) === 'composite') {
      const github = { ...toMapping(scope.contexts.github), action_path: `$GITHUB_WORKSPACE/${home}` };
      const inputs = own.texts(fillInputs(action.inputs, step.with, own));
      steps.push(
        ...readSteps(project, valueAt(action, ['runs', 'steps']), own.with({ inputs, github }), {}, env, depth + 1),
      );
      continue;
    }
    const { shell, 'working-directory': folder } = { ...(!uses && usual), ...step };
    steps.push({
      uses,
      inputs: own.texts(step.with),
      run: uses ? undefined : own.text(step.run).trim(),
      written: uses ? undefined : String(step.run ?? '').trim(),
      shell: own.text(shell),
      folder: posix.normalize(own.text(folder).replace(/^\$GITHUB_WORKSPACE\/?/, '') || '.').replace(/(.)\/$/, '$1'),
      env,
    });
  }
  return steps;
}

function readRow(project: Project, workflow: Mapping, job: Mapping, given: Scope): CiRow {
  const services = Object.entries(toMapping(given.value(job.services))).map(([name, one]): [string, Mapping] => [
    name,
    isMapping(one) ? one : { image: one },
  ]);
  // The sandbox offers a service at its own port.
  const ports = services.map(([name, { ports = [] }]) => {
    const pairs = [ports].flat().map((port) => String(port).replace('/tcp', '').split(':'));
    return [name, { ports: Object.fromEntries(pairs.map((pair) => [pair.at(-1), pair[0]])) }];
  });
  const withJob = given.with({ job: { status: 'success', services: Object.fromEntries(ports) } });
  const shared = withJob.texts(workflow.env);
  const env = { ...shared, ...withJob.with({ env: shared }).texts(job.env) };
  const usual = Object.assign({}, ...[workflow, job].map((one) => valueAt(one, ['defaults', 'run'])));
  const runner = given.value(job['runs-on']);
  return {
    matrix: given.contexts.matrix as Mapping | null,
    runner: [isMapping(runner) ? (runner.labels ?? runner.group) : runner].flat().join(', '),
    env,
    services: Object.fromEntries(services.filter(([, { image }]) => image)),
    hasContainer: !!given.text(isMapping(job.container) ? job.container.image : job.container),
    steps: readSteps(project, job.steps, withJob.with({ env }), usual),
  };
}

type Origin = Pick<CiJob, 'file' | 'isDispatchable' | 'paths' | 'noCheck' | 'mayDoMore'>;

function readJobs(project: Project, workflow: Mapping, origin: Origin, scope: Scope, above: string[]): CiJob[] {
  const jobs = toMapping(workflow.jobs);
  const isSkipped = (id: string, seen: string[]): boolean => {
    const { if: condition, needs = [] } = toMapping(jobs[id]);
    // Try the condition for a fork too. A workflow that pushes also start often runs for pull requests only from forks.
    const fromFork = String(condition ?? true).replace(
      /github\.event\.pull_request\.head\.repo\.full_name(?= *!=)/g,
      "'a/fork'",
    );
    if (!scope.holds(condition) && !scope.holds(fromFork)) return true;
    const earlier = [needs]
      .flat()
      .map(String)
      .filter((one) => !seen.includes(one));
    return (
      !/always\(|cancelled\(/.test(String(condition)) && earlier.some((one) => isSkipped(one, [...seen, ...earlier]))
    );
  };
  return Object.entries(jobs).flatMap(([name, written]): CiJob[] => {
    const job = toMapping(written);
    const all = listRows(scope.value(valueAt(job, ['strategy', 'matrix']))).map((matrix) => scope.with({ matrix }));
    const scopes = all.filter((one) => one.text(job['continue-on-error']) !== 'true');
    const noCheck =
      origin.noCheck ??
      (isSkipped(name, [])
        ? 'its `if` keeps it from a pull request'
        : scopes.length === 0
          ? 'it is allowed to fail'
          : undefined);
    const mayDoMore =
      origin.mayDoMore ||
      DOES_MORE.test(JSON.stringify([{ ...job, concurrency: null }, workflow.env, workflow.permissions]));
    const base = {
      ...origin,
      noCheck,
      id: [...above, name].join('/'),
      isDeployment: !!job.environment,
      mayDoMore,
      rows: [],
    };
    if (!job.uses)
      return [
        { ...base, rows: (noCheck ? all.slice(0, 1) : scopes).map((one) => readRow(project, workflow, job, one)) },
      ];
    const path = /^[.$]\/(\.github\/workflows\/[^/@]+)$/.exec(String(job.uses))?.[1];
    if (!path || above.length >= MAX_DEPTH || above.includes(name)) return [{ ...base, calls: String(job.uses) }];
    const called = readDefinition(path, project.text(path), true);
    if (typeof called === 'string') return [{ ...base, fault: `${posix.basename(path)}, ${called}` }];
    // Each row of the caller calls the workflow once, and brings further rows to its jobs.
    const calls = (scopes.length > 0 ? scopes : all).slice(0, MAX_CALLS).map((one) => {
      const inputs = fillInputs(valueAt(listEvents(called), ['workflow_call', 'inputs']), job.with, one);
      return readJobs(project, called, { ...origin, noCheck, mayDoMore }, scope.with({ inputs }), [...above, name]);
    });
    return (calls[0] ?? []).map((first, at) => {
      const started = calls.flatMap((call) => call[at] ?? []).filter((one) => !one.noCheck);
      return started[0] ? { ...started[0], rows: started.flatMap(({ rows }) => rows) } : first;
    });
  });
}

function describeEvent(events: Mapping): { name?: string; filters: Mapping } {
  const [pull, push] = [toMapping(events.pull_request), toMapping(events.push)];
  const types = [pull.types ?? 'opened'].flat();
  if ('pull_request' in events && (types.includes('opened') || types.includes('synchronize')))
    return { name: 'pull_request', filters: pull };
  if ('merge_group' in events) return { name: 'merge_group', filters: {} };
  const isAnyBranch = [push.branches ?? (push.tags && !push['branches-ignore'] ? [] : '*')]
    .flat()
    .some((one) => /^\*\*?$/.test(String(one)));
  return 'push' in events && isAnyBranch ? { name: 'push', filters: push } : { filters: {} };
}

function proposalScope(event = 'pull_request'): Scope {
  const repo = { full_name: 'owner/name', fork: false };
  const pull = { number: 1, draft: false, user: { login: 'agent' }, labels: [], head: { repo }, base: { repo } };
  const github = {
    ...{ event_name: event, ref: event === 'push' ? 'refs/heads/proposal' : 'refs/pull/1/merge', ref_type: 'branch' },
    ...{ workspace: '$GITHUB_WORKSPACE', repository: repo.full_name, actor: 'agent', head_ref: 'proposal' },
    event: { action: 'opened', repository: repo, ...(event === 'pull_request' && { pull_request: pull }) },
  };
  return new Scope({
    github,
    runner: { os: 'Linux', arch: 'X64', temp: '/tmp', workspace: '/tmp' },
    inputs: {},
    env: {},
    matrix: {},
  });
}

/**
 * Rewrites the conditions that compare the repository's name as if it matched. They only keep a job from running in
 * forks.
 */
function asOwnRepository(text: string): string {
  return text.replace(/\bgithub\.(repository(?:_owner)?|event\.repository\.\w*name) *([=!])= *'[^']+'/g, '1 $2= 1');
}

export function readCiJobs(files: Project): CiJob[] {
  const project = { ...files, text: (path: string) => asOwnRepository(files.text(path)) };
  const names = project.list(WORKFLOWS_DIR).filter((name) => /\.ya?ml$/i.test(name));
  return names.flatMap((file): CiJob[] => {
    const text = project.text(`${WORKFLOWS_DIR}/${file}`);
    if (text.includes('Generated by open-autonomy')) return [];
    const workflow = readDefinition(file, text, true);
    if (typeof workflow === 'string')
      return [{ file, id: '', isDispatchable: false, paths: [], rows: [], fault: workflow }];
    const events = listEvents(workflow);
    const isCalled = names.some((other) =>
      project.text(`${WORKFLOWS_DIR}/${other}`).includes(`/${WORKFLOWS_DIR}/${file}`),
    );
    if (Object.keys(events).join() === 'workflow_call' && isCalled) return [];
    const { name, filters } = describeEvent(events);
    const paths = [filters.paths ?? []].flat().map(String);
    const inputs = Object.values(toMapping(valueAt(events, ['workflow_dispatch', 'inputs']))).map(toMapping);
    const origin = {
      file,
      isDispatchable:
        'workflow_dispatch' in events && !inputs.some((input) => input.required && input.default === undefined),
      paths: paths.some((one) => /^!|\\/.test(one)) ? [] : paths.map((one) => one.replace(/\*\*(?=[^/])/g, '**/*')),
      noCheck: name ? undefined : 'no pull request starts it',
    };
    return readJobs(project, workflow, origin, proposalScope(name), []);
  });
}
