import type { Caller } from '../model/access.ts';
import { invalid, notFound } from '../model/errors.ts';
import type { CheckRun, Status } from '../model/items.ts';
import type { Repository, Run } from '../model/repository.ts';
import type { Job } from '../model/runs.ts';
import type { World } from '../model/world.ts';
import { commitShape } from '../rest/shapes/commits.ts';

export type Verdict = 'passing' | 'pending' | 'failing';

const EVENTS_THAT_COUNT = ['push', 'pull_request', 'pull_request_review', 'pull_request_target', 'merge_group'];
const PASSING = ['success', 'skipped', 'neutral'];
const MAX_DESCRIPTION = 140;
const MAX_STATUSES = 1000;

/** A commit's newest status in each context. Contexts ignore letter case. */
export function latestStatuses(repository: Repository, sha: string): Status[] {
  const statuses = repository.statuses.filter((status) => status.sha === sha);
  return [...new Map(statuses.map((status) => [status.context.toLowerCase(), status])).values()];
}

export function toCheckRun(run: Run, job: Job): CheckRun {
  return {
    id: job.number,
    sha: run.headSha,
    name: job.name,
    status: job.status === 'pending' ? 'queued' : job.status,
    conclusion: job.conclusion,
    startedAt: job.startedAt ?? job.createdAt,
    completedAt: job.completedAt,
    output: { title: null, summary: null, text: null },
    runId: run.id,
    countsForRules: EVENTS_THAT_COUNT.includes(run.event),
  };
}

/** A commit's check runs, oldest first. A job has none while it waits for its `needs`. */
export function checkRunsOn(repository: Repository, sha: string): CheckRun[] {
  const ofJobs = repository.runs
    .filter((run) => run.headSha === sha)
    .flatMap((run) => run.jobs.filter((job) => job.status !== 'waiting').map((job) => toCheckRun(run, job)));
  return [...ofJobs, ...repository.checkRuns.filter((check) => check.sha === sha)].sort((a, b) => a.id - b.id);
}

/** What a merge rule sees. A check and a status that share a name are both there. */
export function verdictsOn(repository: Repository, sha: string): { name: string; verdict: Verdict }[] {
  const counted = checkRunsOn(repository, sha).filter((check) => check.countsForRules);
  const describeVerdict = (state: string): Verdict =>
    PASSING.includes(state) ? 'passing' : state === 'pending' ? 'pending' : 'failing';
  return [
    ...latestStatuses(repository, sha).map(({ context, state }) => ({
      name: context,
      verdict: describeVerdict(state),
    })),
    ...[...new Map(counted.map((check) => [check.name, check])).values()].map(({ name, conclusion }) => ({
      name,
      verdict: describeVerdict(conclusion ?? 'pending'),
    })),
  ];
}

/** GitHub's words for the first required check that does not pass. */
export function unmetCheck(repository: Repository, sha: string, required: string[]): string | undefined {
  const verdicts = verdictsOn(repository, sha);
  for (const name of required) {
    const own = verdicts.filter((check) => check.name.toLowerCase() === name.toLowerCase());
    const state = own.length === 0 ? 'expected' : own.find((check) => check.verdict !== 'passing')?.verdict;
    if (state) return `Required status check "${name}" is ${state}.`;
  }
  return undefined;
}

/** The branches that contain a commit. Those whose tip it is come first. */
export async function listBranchesWith({ git }: Repository, sha: string): Promise<string[]> {
  const listed = await git.read(['for-each-ref', `--contains=${sha}`, '--format=%(refname:lstrip=2)', 'refs/heads']);
  const isTip = (name: string): number => Number(git.refs.get(`refs/heads/${name}`) === sha);
  return listed
    .split('\n')
    .filter(Boolean)
    .sort((one, other) => isTip(other) - isTip(one));
}

export async function setStatus(
  world: World,
  repository: Repository,
  by: Caller,
  given: Omit<Status, 'id' | 'by' | 'createdAt'>,
): Promise<Status> {
  const { sha, context, state, description } = given;
  if ([...(description ?? '')].length > MAX_DESCRIPTION) {
    invalid('Status', `description is too long (maximum is ${MAX_DESCRIPTION} characters)`);
  }
  if (repository.statuses.filter((old) => old.sha === sha && old.context === context).length >= MAX_STATUSES) {
    invalid('Status', 'This SHA and context has reached the maximum number of statuses.');
  }
  const status = { ...given, id: world.nextId(), by, createdAt: world.clock.stamp() };
  repository.statuses.push(status);
  await world.announce({
    repository,
    by,
    event: 'status',
    text: `set ${context} to ${state} on ${sha.slice(0, 7)}`,
    payload: async () => ({
      ...{ id: status.id, sha, context, state, description, target_url: status.targetUrl },
      commit: commitShape({ world, repository }, (await repository.git.commit(sha)) ?? notFound()),
      branches: (await listBranchesWith(repository, sha)).map((name) => ({ name })),
    }),
  });
  return status;
}
