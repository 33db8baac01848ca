import { describeError } from '../model/errors.ts';
import type { Repository } from '../model/repository.ts';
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
export function workflowEntry(
  { world, repository }: Place,
  path: string,
): { id: number; disabled: boolean; runs: number } {
  const entry = repository.workflows.get(path) ?? { id: world.nextId(), disabled: false, runs: 0 };
  repository.workflows.set(path, entry);
  return entry;
}

export function isEnabled({ settings, workflows }: Repository, path: string): boolean {
  return settings.actionsEnabled && !workflows.get(path)?.disabled;
}
