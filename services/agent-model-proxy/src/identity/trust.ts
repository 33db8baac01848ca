import { UserError } from '@open-autonomy/core/user-error';

/** Ids decide, because a name can pass to someone else. The names are for people to read. */
export interface TrustEntry {
  owner: string;
  ownerId: string;
  /** Undefined trusts each repository of the owner. */
  repository: { name: string; id: string } | undefined;
  /** GitHub's token does not say which branch is the default, so the operator does. */
  branch: string;
}

export interface Candidate {
  repo: string;
  ownerId?: string | undefined;
  repositoryId?: string | undefined;
  ref?: string | undefined;
}

const ENTRY = /^([\w.-]+)@(\d+)(?:\/([\w.-]+)@(\d+))?(?::(\S+))?$/;

export function parseTrustEntry(text: string): TrustEntry {
  const [, owner, ownerId, name, id, branch = 'main'] = ENTRY.exec(text) ?? [];
  if (!owner || !ownerId) {
    throw new UserError(
      `MODEL_PROXY_TRUST has "${text}", but each entry is OWNER@ID/REPO@ID or OWNER@ID, with :BRANCH added if the default branch is not main. ` +
        `This prints a repository's entry: gh api repos/OWNER/REPO --jq '"\\(.owner.login)@\\(.owner.id)/\\(.name)@\\(.id):\\(.default_branch)"'`,
    );
  }
  return {
    owner: owner.toLowerCase(),
    ownerId,
    repository: name && id ? { name: name.toLowerCase(), id } : undefined,
    branch,
  };
}

/** Why this repository and ref may not open budgets, if they may not. Only the operator's preflight leaves out the ids. */
export function distrust(trust: TrustEntry[], { repo, ownerId, repositoryId, ref }: Candidate): string | undefined {
  const [owner, name] = repo.toLowerCase().split('/');
  const matching = trust.filter((entry) =>
    ownerId && repositoryId
      ? entry.ownerId === ownerId && (!entry.repository || entry.repository.id === repositoryId)
      : entry.owner === owner && (!entry.repository || entry.repository.name === name),
  );
  if (matching.length === 0) {
    const entry = `${owner}@${ownerId ?? 'OWNER_ID'}/${name}@${repositoryId ?? 'REPOSITORY_ID'}`;
    return `This proxy does not trust ${repo}. Its operator can add ${entry} to MODEL_PROXY_TRUST.`;
  }
  // A repository's own entry overrides its owner's, whose branch may be an ordinary one here.
  const own = matching.filter((entry) => entry.repository);
  const branches = (own.length > 0 ? own : matching).map((entry) => entry.branch);
  if (ref === undefined || branches.some((branch) => ref === `refs/heads/${branch}`)) return undefined;
  return `This proxy trusts ${repo} only on ${branches.join(', ')}, not on ${ref}. If that is the default branch, its operator can end the entry in MODEL_PROXY_TRUST with :BRANCH.`;
}
