import { HostError } from '../ports/code-host.ts';
import type { Services } from '../services.ts';

type Sources = Pick<Services, 'repository' | 'host' | 'installation'>;

export function findBaseBranch({ host, installation }: Omit<Sources, 'repository'>): string {
  return installation.policy.merge.base_branch ?? host.defaultBranch;
}

/** The default branch's tip, where the workflows, the policy and the skills come from. */
export async function defaultTip({ repository, host }: Omit<Sources, 'installation'>): Promise<string> {
  const tip = await repository.tip(host.defaultBranch);
  if (tip) return tip;
  throw new HostError('refused', `The default branch \`${host.defaultBranch}\` has no commit.`);
}

/** The tip of the branch that agents work on. */
export async function baseTip(sources: Sources): Promise<string> {
  const branch = findBaseBranch(sources);
  const tip = branch === sources.host.defaultBranch ? await defaultTip(sources) : await sources.repository.tip(branch);
  if (tip) return tip;
  throw new HostError(
    'refused',
    `There is no branch \`${branch}\`. Push it, or correct \`merge.base_branch\` in the policy.`,
  );
}
