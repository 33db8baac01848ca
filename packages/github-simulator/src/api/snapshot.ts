import type { Review, Status } from '../model/items.ts';
import type { Item, MergeRecord, Pull, PushRecord, Repository, Run } from '../model/repository.ts';
import { type Job, workflowKey } from '../model/runs.ts';

export interface IssueSnapshot extends Pick<Item, 'number' | 'title' | 'state' | 'stateReason' | 'createdAt'> {
  body: string;
  author: string;
  labels: string[];
  assignees: string[];
  closedAt: string | null;
  comments: { id: number; author: string; body: string; createdAt: string }[];
  events: { event: string; actor: string; at: string; label: string | undefined }[];
}

export interface PullSnapshot extends IssueSnapshot, Pick<Pull, 'head' | 'base' | 'baseSha' | 'headSha' | 'draft'> {
  fork: boolean;
  merged: boolean;
  mergeSha: string | null;
  mergedBy: string | null;
  autoMerge: boolean;
  reviews: (Pick<Review, 'state' | 'body' | 'sha' | 'submittedAt'> & {
    author: string;
    comments: { path: string; line: number; body: string }[];
  })[];
}

export type JobSnapshot = Pick<
  Job,
  | 'id'
  | 'name'
  | 'status'
  | 'conclusion'
  | 'permissions'
  | 'outputs'
  | 'steps'
  | 'summary'
  | 'apiRequests'
  | 'durationMs'
  | 'startedAt'
  | 'completedAt'
> & { log: string };

export interface RunSnapshot
  extends Pick<
    Run,
    'id' | 'title' | 'event' | 'ref' | 'sha' | 'inputs' | 'attempt' | 'status' | 'conclusion' | 'createdAt'
  > {
  /** The file's name without its extension. */
  workflow: string;
  actor: string;
  /** Why the run could not start. */
  error: string | undefined;
  jobs: JobSnapshot[];
  earlierAttempts: { attempt: number; conclusion: Run['conclusion']; jobs: JobSnapshot[] }[];
}

/** A repository's state as plain values. Every list is oldest first. */
export interface Snapshot {
  issues: IssueSnapshot[];
  pulls: PullSnapshot[];
  runs: RunSnapshot[];
  statuses: (Pick<Status, 'sha' | 'context' | 'state' | 'description' | 'createdAt'> & {
    by: string;
    job: string | undefined;
  })[];
  pushes: PushRecord[];
  merges: MergeRecord[];
  /** Each branch's tip, by its name. */
  branches: Record<string, string>;
  labels: string[];
  variables: Record<string, string>;
}

function pick<T, K extends keyof T>(source: T, ...keys: K[]): Pick<T, K> {
  return Object.fromEntries(keys.map((key) => [key, structuredClone(source[key])])) as Pick<T, K>;
}

function toIssue(item: Item): IssueSnapshot {
  return {
    ...pick(item, 'number', 'title', 'state', 'stateReason', 'createdAt'),
    body: item.body ?? '',
    author: item.author.login,
    labels: item.labels.map(({ name }) => name),
    assignees: item.assignees.map(({ login }) => login),
    closedAt: item.closed?.at ?? null,
    comments: item.comments.map(({ id, author, body, createdAt }) => ({ id, author: author.login, body, createdAt })),
    events: item.events.map(({ event, actor, at, label }) => ({ event, actor: actor.login, at, label: label?.name })),
  };
}

function toPull(repository: Repository, pull: Pull): PullSnapshot {
  return {
    ...toIssue(pull.item),
    ...pick(pull, 'head', 'base', 'baseSha', 'headSha', 'draft'),
    fork: pull.headRepository !== repository,
    merged: pull.merged !== undefined,
    mergeSha: pull.merged?.sha ?? null,
    mergedBy: pull.merged?.by.login ?? null,
    autoMerge: pull.autoMerge !== undefined,
    reviews: pull.reviews.map(({ id, author, state, body, sha, submittedAt }) => {
      const comments = pull.lineComments.filter(({ reviewId }) => reviewId === id);
      return {
        author: author.login,
        state,
        body,
        sha,
        submittedAt,
        comments: comments.map((one) => pick(one, 'path', 'line', 'body')),
      };
    }),
  };
}

function findJob(job: Job): JobSnapshot {
  return {
    ...pick(job, 'id', 'name', 'status', 'conclusion', 'permissions', 'outputs', 'steps', 'summary'),
    ...pick(job, 'apiRequests', 'durationMs', 'startedAt', 'completedAt'),
    log: job.log.join('\n'),
  };
}

function toRun(run: Run): RunSnapshot {
  return {
    ...pick(run, 'id', 'title', 'event', 'ref', 'sha', 'inputs', 'attempt', 'status', 'conclusion', 'createdAt'),
    workflow: workflowKey(run.path),
    actor: run.actor.login,
    error: run.error,
    jobs: run.jobs.map(findJob),
    earlierAttempts: run.earlierAttempts.map((earlier) => ({ ...earlier, jobs: earlier.jobs.map(findJob) })),
  };
}

export function takeSnapshot(repository: Repository): Snapshot {
  const heads = [...repository.git.refs].filter(([ref]) => ref.startsWith('refs/heads/'));
  return {
    issues: repository.items.filter((item) => !item.pull).map(toIssue),
    pulls: repository.pulls().map((pull) => toPull(repository, pull)),
    runs: repository.runs.map(toRun),
    statuses: repository.statuses.map((status) => ({
      ...pick(status, 'sha', 'context', 'state', 'description', 'createdAt'),
      by: status.by.user.login,
      job: status.by.origin.job,
    })),
    ...pick(repository, 'pushes', 'merges'),
    branches: Object.fromEntries(heads.map(([ref, sha]) => [ref.slice('refs/heads/'.length), sha])),
    labels: [...repository.labels.values()].map(({ name }) => name),
    variables: Object.fromEntries(repository.variables),
  };
}
