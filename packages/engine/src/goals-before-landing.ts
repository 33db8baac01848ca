import { fileOn, git, isAncestor } from '@open-autonomy/git';
import { inScratchCheckout, judgeChange, measureGoals, readGoalFiles, type ScratchTools } from '@open-autonomy/goals';
import type { ProposalSettings } from '@open-autonomy/substrate-local';

/**
 * The checks measured the goals on the proposal's head. If the base has moved since that was made, the commit that
 * would land is another tree, so it is measured too.
 */
export function goalsBeforeLanding(gitDir: string, tools: ScratchTools): ProposalSettings['beforeLanding'] {
  const verdicts = new Map<string, string | undefined>();
  return async ({ base, head, commit }) => {
    const goalFiles = await readGoalFiles({ readFile: (at, path) => fileOn(gitDir, at, path) }, base);
    if (!goalFiles || (await isAncestor(gitDir, base, head))) return undefined;
    const key = `${base} ${await git(gitDir, ['rev-parse', `${commit}^{tree}`])}`;
    if (!verdicts.has(key)) {
      const fault = await inScratchCheckout(gitDir, commit, tools, (runner) =>
        judgeChange(runner, {
          goalFiles,
          experiment: undefined,
          measureBase: (goals) =>
            inScratchCheckout(gitDir, base, tools, (other) => measureGoals(other, { ...goalFiles, goals })),
        }),
      );
      verdicts.set(key, fault?.split('\n')[0]);
    }
    return verdicts.get(key);
  };
}
