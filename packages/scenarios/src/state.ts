import type { Repository } from '@open-autonomy/github-simulator';
import type { BareRepository } from './bare-repository.ts';
import type { Decision } from './decisions.ts';
import type { ModelRun } from './model/stage.ts';

export type Snapshot = ReturnType<Repository['snapshot']>;
export type Issue = Snapshot['issues'][number];
export type Pull = Snapshot['pulls'][number];
export type Run = Snapshot['runs'][number];
export type Job = Run['jobs'][number];

/** The proxy's account of one run. */
export interface Budget {
  agent: string;
  item: number | null;
  run: string;
  open: boolean;
  usdCents: number;
  requests: number;
}

export interface ApiRequest {
  method: string;
  path: string;
  status: number;
  /** A step of the scenario made this request fail. */
  injected?: boolean | undefined;
  /** As `workflow/job`, when a job's token made it. */
  job?: string | undefined;
}

export interface ArtifactFile {
  run?: string;
  workflow: string;
  /** The artifact's name, then the path inside it. */
  file: string;
  text: string;
}

/** Everything that can be known about a simulation at one moment. */
export interface State extends Snapshot {
  git: BareRepository;
  defaultBranch: string;
  /** The default branch's first commit. */
  start: string;
  /** The logins of the scenario's people. */
  people: string[];
  /** Those of them who have write access. */
  maintainers: string[];
  decisions: Decision[];
  modelRuns: ModelRun[];
  budgets: Budget[];
  requests: ApiRequest[];
  artifactFiles: ArtifactFile[];
}

/** A run's id without its attempt, which a prompt may add, as in `1042-2`. */
export function readRunId(run: string): string {
  return run.replace(/^(\d+)\D\d+$/, '$1');
}

export function budgetOfRun({ budgets }: Pick<State, 'budgets'>, { run, agent }: ModelRun): Budget | undefined {
  const own = budgets.filter((budget) => budget.agent === agent);
  return own.find((budget) => budget.run === run) ?? own.findLast((budget) => readRunId(budget.run) === readRunId(run));
}

export function pullState({ merged, state }: Pull): string {
  return merged ? 'merged' : state;
}

export function jobsOf({ runs }: Pick<State, 'runs'>): { name: string; run: Run; job: Job }[] {
  return runs.flatMap((run) => run.jobs.map((job) => ({ name: `${run.workflow}/${job.id}`, run, job })));
}

/** The newest status of each context wins, and contexts ignore letter case. */
export function toStatus(statuses: Snapshot['statuses'], sha: string, context: string): string {
  const wanted = context.toLowerCase();
  return statuses.findLast((status) => status.sha === sha && status.context.toLowerCase() === wanted)?.state ?? 'none';
}

/** The base of a pull request's diff. Once it is merged, that is the commit that it was merged onto. */
export function findBase(pull: Pull): string {
  if (pull.mergeSha && pull.merged) return `${pull.mergeSha}^`;
  // A closed pull request's base branch may be gone, so use its recorded commit.
  return pull.state === 'open' ? `refs/heads/${pull.base}` : pull.baseSha;
}
