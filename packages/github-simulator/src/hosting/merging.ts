import { ApiError } from '../model/errors.ts';
import type { MergeRequest } from '../model/items.ts';
import type { Pull } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { type Act, announceItem, closeItem, record } from './items.ts';
import { baseTip, buildSignature, mergeState, obstacleTo, testMerge } from './mergeability.ts';
import { closeNamedIssues, moveRefs } from './refs.ts';
import { bindingRules, protectionsOn } from './rules.ts';
import { findViolation } from './violations.ts';

function methodRefusal({ repository, by }: Act, pull: Pull, method: MergeRequest['method']): string | undefined {
  const { allowSquashMerge, allowMergeCommit, allowRebaseMerge } = repository.settings;
  const linear = protectionsOn(repository, pull.base).some((rules) => rules.linearHistory);
  const lists = bindingRules(repository, pull.base, by).map(
    ({ parameters }) => parameters?.allowed_merge_methods as string[] | undefined,
  );
  const isOn = { squash: allowSquashMerge, merge: allowMergeCommit && !linear, rebase: allowRebaseMerge }[method];
  const name = { squash: 'Squash merges', merge: 'Merge commits', rebase: 'Rebase merges' }[method];
  return isOn && lists.every((list) => list?.includes(method) ?? true)
    ? undefined
    : `${name} are not allowed on this repository.`;
}

async function commitMessage({ repository }: Act, pull: Pull, request: MergeRequest): Promise<string> {
  const { number, title } = pull.item;
  if (request.method === 'merge') {
    const subject = `Merge pull request #${number} from ${pull.headRepository.owner.login}/${pull.head}`;
    return `${request.title ?? subject}\n\n${request.message ?? title}`;
  }
  const commits = request.message === undefined ? await repository.git.commits(pull.baseSha, pull.headSha) : [];
  const body = request.message ?? commits.map((commit) => `* ${commit.message}`).join('\n\n');
  return `${request.title ?? `${title} (#${number})`}\n\n${body}`;
}

async function rebase({ world, repository: { git } }: Act, base: string, head: string): Promise<string> {
  let tip = base;
  for (const commit of (await git.commits(base, head)).filter(({ parents }) => parents.length < 2)) {
    const onto = await git.commitTree({ ...commit, tree: `${tip}^{tree}` });
    const tree = await git.mergedTree(onto, commit.sha);
    if (!tree) throw new ApiError(405, "This branch can't be rebased");
    tip = await git.commitTree({ ...commit, tree, parents: [tip], committer: buildSignature(world) });
  }
  return tip;
}

/** What the base would be moved to. GitHub signs the commit that it writes, and none that it rebases. */
export async function buildMerge(act: Act, pull: Pull, request: MergeRequest): Promise<string> {
  const { world, repository, by } = act;
  const [base, merge] = [baseTip(repository, pull), await testMerge(world, repository, pull)];
  if (!merge) throw new ApiError(405, 'Pull Request is not mergeable');
  if (request.method === 'rebase') return rebase(act, base, pull.headSha);
  const isSquash = request.method === 'squash';
  const sha = await repository.git.commitTree({
    tree: merge.tree,
    parents: isSquash ? [base] : [base, pull.headSha],
    message: await commitMessage(act, pull, request),
    author: buildSignature(world, isSquash ? pull.item.author : by.user),
    committer: buildSignature(world),
  });
  repository.verified.add(sha);
  return sha;
}

/** Gives the new commit on the base. `expectedHead` is the API's `sha`. */
export async function mergePull(act: Act, pull: Pull, request: MergeRequest, expectedHead?: string): Promise<string> {
  const { world, repository, by } = act;
  if (pull.item.state !== 'open') throw new ApiError(405, 'Pull Request is not mergeable');
  if (expectedHead !== undefined && expectedHead !== pull.headSha) {
    throw new ApiError(409, 'Head branch was modified. Review and try the merge again.');
  }
  const refusal = methodRefusal(act, pull, request.method) ?? (await obstacleTo(world, repository, pull, by))?.message;
  if (refusal) throw new ApiError(405, refusal);
  const base = baseTip(repository, pull);
  const sha = pull.queued?.sha ?? (await buildMerge(act, pull, request));
  const commits = await repository.git.commits(base, sha);
  const violation = await findViolation({ repository, branch: pull.base, isNew: false, commits, pull }, by);
  if (violation) throw new ApiError(405, violation);
  const at = world.clock.stamp();
  pull.baseSha = base;
  pull.merged = { by: by.user, at, sha };
  const headSha = pull.headSha;
  repository.merges.push({ pull: pull.item.number, headSha, mergeSha: sha, by: by.user.login, at, ...by.origin });
  await moveRefs(act, [{ ref: `refs/heads/${pull.base}`, after: sha }], 'merge');
  record(act, pull.item, 'merged', { commit: sha });
  await closeItem(act, pull.item);
  if (pull.base === repository.defaultBranch) await closeNamedIssues(act, [pull.item.body ?? '']);
  if (repository.settings.deleteBranchOnMerge && pull.headRepository === repository) {
    await moveRefs(act, [{ ref: `refs/heads/${pull.head}`, after: undefined }], 'api');
  }
  return sha;
}

/** Turns auto-merge on. `expectedHead` is checked now, and binds no later push. */
export async function armAutoMerge(act: Act, pull: Pull, request: MergeRequest, expectedHead?: string): Promise<void> {
  const { world, repository } = act;
  const refuse = (reason: string): never => {
    throw new ApiError(422, `Pull request ${reason}`);
  };
  if (!repository.settings.allowAutoMerge || !repository.hasPaidFeatures) {
    refuse('Auto merge is not allowed for this repository');
  }
  if (pull.item.state !== 'open') refuse('Pull request is closed');
  if (pull.draft) refuse('Pull request is a draft');
  if (expectedHead && expectedHead !== pull.headSha) refuse('Expected head oid does not match the current head oid');
  const refusal = methodRefusal(act, pull, request.method);
  if (refusal) refuse(refusal);
  const state = await mergeState(world, repository, pull);
  if (state === 'clean' || state === 'unstable') refuse(`Pull request is in ${state} status`);
  pull.autoMerge = { ...request, by: act.by };
  record(act, pull.item, request.method === 'squash' ? 'auto_squash_enabled' : 'auto_merge_enabled');
  await announceItem(act, pull.item, 'auto_merge_enabled', `enabled auto-merge on #${pull.item.number}`);
}

export async function disarmAutoMerge(act: Act, pull: Pull): Promise<void> {
  if (!pull.autoMerge) return;
  pull.autoMerge = undefined;
  record(act, pull.item, 'auto_merge_disabled');
  await announceItem(act, pull.item, 'auto_merge_disabled', `disabled auto-merge on #${pull.item.number}`);
}

export function stayOpen(error: unknown): void {
  if (!(error instanceof ApiError)) throw error;
}

/** Merges each armed pull request that has nothing left to wait for, in the name of whoever armed it. */
export async function settleAutoMerges(world: World): Promise<void> {
  for (const repository of world.repositories.values()) {
    for (const pull of repository.openPulls()) {
      const act = pull.autoMerge && { world, repository, by: pull.autoMerge.by };
      if (!act || !pull.autoMerge || methodRefusal(act, pull, pull.autoMerge.method)) continue;
      if (!(await obstacleTo(world, repository, pull))) await mergePull(act, pull, pull.autoMerge).catch(stayOpen);
    }
  }
}
