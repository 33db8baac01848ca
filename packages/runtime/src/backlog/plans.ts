import { type Plans, type Roadmap, readRoadmap } from '@open-autonomy/gates';
import type { Job } from '../job/job.ts';

/** Undefined when the repository has none. A broken one throws, with the position of each fault. */
export async function roadmapAt({ installation, repository }: Job, commit: string): Promise<Roadmap | undefined> {
  const path = installation.profile.documents.roadmap;
  // A profile may name a prose document as its roadmap, which only a model can read.
  const text = /\.(?:ya?ml|json)$/i.test(path) ? await repository.readFile(commit, path) : undefined;
  return text === undefined ? undefined : readRoadmap(path, text);
}

/** Closed issues count, so that finished or refused work is not filed again. */
export async function plansAt(job: Job, commit: string): Promise<Plans> {
  const [roadmap, items] = await Promise.all([roadmapAt(job, commit), job.host.items({ state: 'all' })]);
  return { roadmap, issues: items.filter(({ kind }) => kind === 'issue') };
}
