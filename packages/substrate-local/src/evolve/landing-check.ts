import { type Bench, judgeChange, measureGoals, readExam } from '@open-autonomy/runtime';
import { fileOn, git, isAncestor } from '../machine/git.ts';
import type { ProposalSettings } from '../tracker/proposals.ts';
import { onScratchBench } from './scratch-bench.ts';

/**
 * The checks measured the goals on the proposal's head. If the base has moved since that was made, the commit that
 * would land is another tree, so it is measured too.
 */
export function goalsBeforeLanding(gitDir: string, tools: Omit<Bench, 'cwd'>): ProposalSettings['beforeLanding'] {
  const verdicts = new Map<string, string | undefined>();
  return async ({ base, head, commit }) => {
    const exam = await readExam({ readFile: (at, path) => fileOn(gitDir, at, path) }, base);
    if (!exam || (await isAncestor(gitDir, base, head))) return undefined;
    const key = `${base} ${await git(gitDir, ['rev-parse', `${commit}^{tree}`])}`;
    if (!verdicts.has(key)) {
      const fault = await onScratchBench(gitDir, commit, tools, (bench) =>
        judgeChange(bench, {
          exam,
          experiment: undefined,
          measureBase: (goals) =>
            onScratchBench(gitDir, base, tools, (other) => measureGoals(other, { ...exam, goals })),
        }),
      );
      verdicts.set(key, fault?.split('\n')[0]);
    }
    return verdicts.get(key);
  };
}
