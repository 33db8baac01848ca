import { Cron } from 'croner';
import type { Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { defaultWorkflows, isEnabled, type WorkflowFile } from './catalogue.ts';
import { onDefaultBranch, type Seed } from './seeds.ts';

/** Its payload has no `repository`, as has been seen on GitHub. */
export function scheduleSeed(world: World, repository: Repository, file: WorkflowFile, cron: string): Seed {
  const admin = [...repository.collaborators].find(([, role]) => role === 'admin')?.[0];
  const user = repository.owner.type === 'Organization' && admin ? admin : repository.owner;
  const act = { world, repository, by: { user, origin: {} } };
  return { act, file, event: 'schedule', payload: { schedule: cron }, ...onDefaultBranch(act) };
}

/** One run for each cron that fell due in this time, however often it did. */
export async function dueSeeds(world: World, after: Date, until: Date): Promise<Seed[]> {
  const seeds: Seed[] = [];
  for (const repository of world.repositories.values()) {
    for (const file of await defaultWorkflows(repository)) {
      for (const { cron, timezone = 'UTC' } of file.workflow?.schedules ?? []) {
        const next = new Cron(cron, { timezone }).nextRun(after);
        if (next && next <= until && isEnabled(repository, file.path))
          seeds.push(scheduleSeed(world, repository, file, cron));
      }
    }
  }
  return seeds;
}
