import picomatch from 'picomatch';
import { protectionsOn } from '../hosting/rules.ts';
import { NotModelled } from '../model/errors.ts';
import type { Run } from '../model/repository.ts';
import type { Job } from '../model/runs.ts';
import type { World } from '../model/world.ts';
import { isRecord } from '../rest/input.ts';
import { jobContexts, listPermissions } from './contexts.ts';
import { Scope } from './expressions.ts';
import { type JobDefinition, quoteList } from './workflow.ts';

export function newJob(world: World, id: string, definition: JobDefinition, matrix?: Job['matrix']): Job {
  return {
    id,
    number: world.nextId(),
    name: String(definition.name ?? id),
    definition,
    matrix,
    status: 'waiting',
    conclusion: null,
    labels: [],
    permissions: {},
    outputs: {},
    steps: [],
    log: [],
    summary: '',
    apiRequests: 0,
    createdAt: world.clock.stamp(),
    startedAt: null,
    completedAt: null,
    durationMs: 0,
    cancellation: new AbortController(),
    termination: new AbortController(),
  };
}

export function jobScope(world: World, run: Run, job: Job): Scope {
  return new Scope(jobContexts(world, run, job));
}

/** Applies an environment's rules to a run. An environment that does not exist is created, open to every branch. */
function enterEnvironment(world: World, { repository, ref }: Run, name: string): void {
  const environment = repository.environments.get(name.toLowerCase()) ?? {
    ...{ id: world.nextId(), name },
    ...{ branchPolicy: null, branchPatterns: [], reviewers: [] },
  };
  repository.environments.set(name.toLowerCase(), environment);
  const { branchPolicy: policy, branchPatterns, reviewers } = environment;
  const branch = ref.replace('refs/heads/', '');
  const hasNoRules = repository.protections.size + repository.rulesets.size === 0;
  const isAllowed = policy?.protected_branches
    ? hasNoRules || protectionsOn(repository, branch).length > 0
    : !policy || branchPatterns.some((pattern) => picomatch.isMatch(branch, pattern.name));
  if (!isAllowed)
    throw new Error(`Branch "${branch}" is not allowed to deploy to ${name} due to environment protection rules.`);
  if (reviewers.length > 0) throw new NotModelled('the approval of a deployment');
}

/** Settles what GitHub decides before a runner gets the job. Throws if it cannot start. */
export function prepareJob(world: World, run: Run, job: Job, scope: Scope): void {
  const { definition, matrix } = job;
  const name = scope.text(definition.name ?? job.id);
  const namesItsRow = String(definition.name).includes('matrix.');
  job.name = matrix && !namesItsRow ? `${name} (${Object.values(matrix).join(', ')})` : name;
  job.createdAt = world.clock.stamp();
  if (definition.uses) throw new NotModelled('reusable workflows');
  if (definition.container) throw new NotModelled('containers');
  const runsOn = scope.value(definition['runs-on']);
  job.labels = quoteList(isRecord(runsOn) ? runsOn.labels : runsOn).map(String);
  const foreign = job.labels.find((label) => /^(?:windows|macos)/i.test(label));
  if (foreign) {
    const env = { NOTE: `Simulated: ${job.name} is not run and counts as passed, because it needs ${foreign}.` };
    job.definition = { ...definition, defaults: undefined, steps: [{ run: 'echo "$NOTE"', shell: 'bash', env }] };
  }
  job.permissions = listPermissions(run, job);
  const environment = scope.value(definition.environment);
  job.environment = String((isRecord(environment) ? environment.name : environment) ?? '') || undefined;
  if (job.environment) enterEnvironment(world, run, job.environment);
}
