import type { Act } from '../hosting/items.ts';
import type { Run } from '../model/repository.ts';
import { repositoryShape, userShape } from '../rest/shapes/accounts.ts';
import type { WorkflowFile } from './catalogue.ts';

/** What a trigger knows about the run that it starts. */
export interface Seed
  extends Pick<Run, 'event' | 'payload' | 'ref' | 'sha'>,
    Partial<Pick<Run, 'title' | 'headSha' | 'headBranch' | 'fromFork' | 'pull' | 'inputs' | 'depth'>> {
  act: Act;
  file: WorkflowFile;
  /** Whether the run waits for someone with write access to approve it. */
  held?: boolean;
}

export function onDefaultBranch({ repository }: Act): { ref: string; sha: string } {
  return { ref: `refs/heads/${repository.defaultBranch}`, sha: repository.tip(repository.defaultBranch) ?? '' };
}

export function buildPayload(act: Act, own: object): Record<string, unknown> {
  return { ...own, repository: repositoryShape(act), sender: userShape(act.world, act.by.user) };
}
