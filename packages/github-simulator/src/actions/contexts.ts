import { protectionsOn } from '../hosting/rules.ts';
import type { Level, Permissions } from '../model/access.ts';
import type { Run } from '../model/repository.ts';
import type { Job, Outcome } from '../model/runs.ts';
import type { World } from '../model/world.ts';
import type { Standing } from './expressions.ts';
import { quoteList } from './workflow.ts';

const SCOPES = 'actions checks contents deployments discussions issues packages pages pull-requests statuses'.split(
  ' ',
);

export function githubContext({ url }: World, run: Run): Record<string, unknown> {
  const { repository, ref } = run;
  const pull = run.pull !== undefined && run.event !== 'pull_request_review' ? repository.pull(run.pull) : undefined;
  const refName = ref.replace(/^refs\/[^/]+\//, '');
  return {
    event: run.payload,
    event_name: run.event,
    actor: run.actor.login,
    actor_id: String(run.actor.id),
    triggering_actor: run.triggeringActor.login,
    repository: repository.fullName,
    repository_id: String(repository.id),
    repository_owner: repository.owner.login,
    repository_owner_id: String(repository.owner.id),
    repository_visibility: repository.private ? 'private' : 'public',
    ref,
    ref_name: refName,
    ref_type: ref.startsWith('refs/tags/') ? 'tag' : 'branch',
    ref_protected: protectionsOn(repository, refName).length > 0,
    head_ref: pull?.head ?? '',
    base_ref: pull?.base ?? '',
    sha: run.sha,
    run_id: String(run.id),
    run_number: String(run.number),
    run_attempt: String(run.attempt),
    retention_days: '90',
    workflow: run.workflow?.name ?? run.path,
    workflow_ref: `${repository.fullName}/${run.path}@${ref}`,
    workflow_sha: run.sha,
    server_url: url,
    api_url: url,
    graphql_url: `${url}/graphql`,
  };
}

/** The combined result of all the jobs that one matrix made. */
function readResult(jobs: Job[]): Outcome {
  const has = (outcome: Outcome): boolean => jobs.some((job) => (job.excused ? 'success' : job.conclusion) === outcome);
  return (['failure', 'cancelled', 'success'] as const).find(has) ?? 'skipped';
}

export function runContexts(world: World, run: Run): Record<string, unknown> {
  return { github: githubContext(world, run), inputs: run.inputs, vars: run.variables };
}

export function jobContexts(world: World, run: Run, job: Job): Record<string, unknown> {
  const needs = quoteList(job.definition.needs).map((id) => {
    const jobs = run.jobs.filter((other) => other.id === id);
    return [id, { result: readResult(jobs), outputs: Object.assign({}, ...jobs.map(({ outputs }) => outputs)) }];
  });
  const siblings = run.jobs.filter((other) => other.id === job.id);
  return {
    ...runContexts(world, run),
    needs: Object.fromEntries(needs),
    matrix: job.matrix ?? null,
    strategy: { 'job-index': siblings.indexOf(job), 'job-total': siblings.length },
  };
}

/** The ids of the jobs that this one needs, directly or not. */
export function listAncestors(run: Run, id: string): Set<string> {
  const ancestors = new Set(quoteList(run.workflow?.jobs[id]?.needs));
  for (const ancestor of ancestors)
    for (const next of quoteList(run.workflow?.jobs[ancestor]?.needs)) ancestors.add(next);
  return ancestors;
}

/**
 * What `success()`, `failure()` and `cancelled()` give for a job. One skipped ancestor, however distant, makes
 * `success()` false.
 */
export function findJobStatus(run: Run, job: Job): Standing {
  const results = [...listAncestors(run, job.id)].map((id) => readResult(run.jobs.filter((other) => other.id === id)));
  return {
    success: !run.cancelled && results.every((result) => result === 'success'),
    failure: results.includes('failure'),
    cancelled: run.cancelled,
  };
}

/** The permissions of a job's token. A run for a fork's pull request can only read, whatever its workflow asks for. */
export function listPermissions(run: Run, job: Job): Permissions {
  const all = (level: Level): Permissions => Object.fromEntries(SCOPES.map((scope) => [scope, level]));
  const usual =
    run.repository.settings.defaultPermissions === 'write'
      ? all('write')
      : { contents: 'read' as const, packages: 'read' as const };
  const asked = job.definition.permissions ?? run.workflow?.permissions ?? usual;
  const granted =
    asked === 'read-all'
      ? all('read')
      : asked === 'write-all'
        ? { ...all('write'), 'id-token': 'write' as const }
        : asked;
  if (!run.fromFork) return { ...granted };
  const readable = Object.keys(granted).filter((scope) => scope !== 'id-token' && granted[scope] !== 'none');
  return Object.fromEntries(readable.map((scope) => [scope, 'read']));
}
