import { describeError } from '../model/errors.ts';
import type { Repository, WorkflowEntry } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import type { Place } from '../rest/shapes/accounts.ts';
import { readWorkflow, type Workflow } from './workflow.ts';

export interface WorkflowFile {
  path: string;
  /** Missing when the file is not valid, and `error` then says why. */
  workflow?: Workflow;
  error?: string;
}

/** By path and blob id, so every simulator in the process can share it. */
const parsed = new Map<string, WorkflowFile>();

export async function workflowsAt({ git }: Repository, sha: string | undefined): Promise<WorkflowFile[]> {
  const files = [...(await git.filesIn(sha, '.github/workflows'))].filter(([path]) => /\.ya?ml$/.test(path));
  return Promise.all(
    files.map(async ([path, blob]) => {
      const key = `${path} ${blob}`;
      const file =
        parsed.get(key) ??
        (await readWorkflow(path, new TextDecoder().decode(await git.blob(blob))).then(
          (workflow) => ({ path, workflow }),
          (error) => ({ path, error: describeError(error) }),
        ));
      parsed.set(key, file);
      return file;
    }),
  );
}

export function defaultWorkflows(repository: Repository): Promise<WorkflowFile[]> {
  return workflowsAt(repository, repository.tip(repository.defaultBranch));
}

/** What GitHub remembers about a workflow's path, whatever the file holds. */
export function workflowEntry({ world, repository }: Place, path: string): WorkflowEntry {
  const entry: WorkflowEntry = repository.workflows.get(path) ?? { id: world.nextId(), disabled: false, runs: 0 };
  repository.workflows.set(path, entry);
  return entry;
}

const QUIET_MS = 60 * 86_400_000;

/** In a public repository GitHub turns off each workflow with a schedule, all of it, after 60 days without a push to the default branch. */
export async function disableDormant(world: World, repository: Repository): Promise<void> {
  const pushed =
    repository.pushes.findLast(({ ref }) => ref === `refs/heads/${repository.defaultBranch}`)?.at ??
    repository.createdAt;
  for (const { path, workflow } of repository.private ? [] : await defaultWorkflows(repository)) {
    const entry = workflow?.schedules.length ? workflowEntry({ world, repository }, path) : undefined;
    const last = Math.max(Date.parse(pushed), Date.parse(entry?.enabledAt ?? pushed));
    if (entry && !entry.disabled && Date.parse(world.clock.stamp()) - last > QUIET_MS) entry.disabled = 'inactivity';
  }
}

export function isEnabled({ settings, workflows }: Repository, path: string): boolean {
  return settings.actionsEnabled && !workflows.get(path)?.disabled;
}
