import type { RefChange } from '../git/store.ts';
import { ApiError } from '../model/errors.ts';
import type { Pull, PushRecord } from '../model/repository.ts';
import { unmetCheck } from './checks.ts';
import { type Act, announceItem, closeItem, record } from './items.ts';
import { bindingRules, classicProtection, protectionsOn } from './rules.ts';
import { findViolation } from './violations.ts';

export const NO_COMMIT = '0'.repeat(40);
const HEADS = 'refs/heads/';
const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+#(\d+)\b/gi;

function findBranch(ref: string): string | undefined {
  return ref.startsWith(HEADS) ? ref.slice(HEADS.length) : undefined;
}

/**
 * Finds a workflow file that a GITHUB_TOKEN may not push. GitHub is reported to refuse even a new branch whose
 * workflows differ from the default branch's, so a file passes only if one of the two has it already.
 */
async function changedWorkflow({ repository }: Act, ref: string, after: string): Promise<string | undefined> {
  const workflows = (sha: string | undefined): Promise<Map<string, string>> =>
    repository.git.filesIn(sha, '.github/workflows');
  const [before, trunk] = [repository.git.refs.get(ref), repository.tip(repository.defaultBranch)];
  const [old, current, proposed] = await Promise.all([workflows(before), workflows(trunk), workflows(after)]);
  const changed = [...proposed].find(([path, sha]) => old.get(path) !== sha && current.get(path) !== sha)?.[0];
  if (changed) return changed;
  const start = before ? old : await workflows(trunk && (await repository.git.mergeBase(trunk, after)));
  return [...start.keys()].find((path) => !proposed.has(path) && current.has(path));
}

async function brokenRule(act: Act, branch: string, after: string | undefined): Promise<string | undefined> {
  const { repository } = act;
  const before = repository.tip(branch);
  if (after && bindingRules(repository, branch, act.by).length > 0) {
    const commits = await repository.git.commits(before ?? repository.tip(repository.defaultBranch), after);
    const violation = await findViolation({ repository, branch, isNew: !before, commits }, act.by);
    if (violation) return `push declined due to GH013: ${violation}`;
  }
  if (!before) return undefined;
  if (!after && branch === repository.defaultBranch) return 'refusing to delete the current branch';
  const classic = classicProtection(repository, branch);
  const binding = protectionsOn(repository, branch, act.by);
  // Branch protection refuses deletions and force pushes even to an admin whom its other rules let through.
  for (const rules of classic ? [classic, ...binding] : binding) {
    if (!after && !rules.allowDeletions) return 'protected branch hook declined: Cannot delete this branch';
    if (after && !rules.allowForcePushes && !(await repository.git.isAncestor(before, after))) {
      return 'protected branch hook declined: Cannot force-push to this branch';
    }
  }
  for (const rules of binding) {
    if (!after) continue;
    const unmet = rules.requirePull
      ? 'Changes must be made through a pull request.'
      : unmetCheck(repository, after, rules.requiredChecks);
    if (unmet) return `protected branch hook declined: ${unmet}`;
  }
  return undefined;
}

/** Why GitHub would refuse this caller's change of a ref, in its words. */
export async function findRefusal(act: Act, { ref, after }: RefChange): Promise<string | undefined> {
  if (ref.startsWith('refs/pull/')) return 'deny updating a hidden ref';
  const branch = findBranch(ref);
  const broken = act.repository.git.refFault(ref) ?? (branch && (await brokenRule(act, branch, after)));
  if (broken) return broken;
  const workflow = act.by.grant && after && (await changedWorkflow(act, ref, after));
  return workflow
    ? `refusing to allow a GitHub App to create or update workflow \`${workflow}\` without \`workflows\` permission`
    : undefined;
}

/**
 * Closes the issues that the texts name with a closing keyword. A GITHUB_TOKEN's merge is reported to leave them open,
 * so here it always does.
 */
export async function closeNamedIssues(act: Act, texts: string[]): Promise<void> {
  if (act.by.grant) return;
  for (const [, number] of texts.flatMap((text) => [...text.matchAll(CLOSING)])) {
    const item = act.repository.items[Number(number) - 1];
    if (item && !item.pull) await closeItem(act, item);
  }
}

async function followHead(act: Act, pull: Pull, after: string): Promise<void> {
  const { repository, world, by } = act;
  const before = pull.headSha;
  repository.git.setRefs([{ ref: `refs/pull/${pull.item.number}/head`, after }]);
  pull.headSha = after;
  pull.baseSha = repository.tip(pull.base) ?? pull.baseSha;
  pull.item.updatedAt = world.clock.stamp();
  if (!(await repository.git.isAncestor(before, after))) {
    record(act, pull.item, 'head_ref_force_pushed', { commit: after });
  }
  if (!repository.allows(by, 'contents:write', 'write')) pull.autoMerge = undefined;
  if (protectionsOn(repository, pull.base).some((rules) => rules.dismissStaleReviews)) {
    for (const review of pull.reviews) if (review.state === 'APPROVED') review.state = 'DISMISSED';
  }
  await announceItem(act, pull.item, 'synchronize', `updated #${pull.item.number}`, { before, after });
}

async function updatePulls(act: Act, branch: string, after: string | undefined): Promise<void> {
  for (const repository of [act.repository, act.repository.parent]) {
    for (const pull of repository?.openPulls() ?? []) {
      const there = { ...act, repository: repository ?? act.repository };
      const isHead = pull.headRepository === act.repository && pull.head === branch;
      const isBase = repository === act.repository && pull.base === branch;
      if (isHead && after) await followHead(there, pull, after);
      else if ((isHead || isBase) && !after) await closeItem(there, pull.item);
    }
  }
}

function describePush({ ref, after }: PushRecord): string {
  const name = findBranch(ref) ?? ref;
  return after ? `pushed ${after.slice(0, 7)} to ${name}` : `deleted ${name}`;
}

/** Moves refs without asking any rule, and does all that follows from it. */
export async function moveRefs(act: Act, changes: RefChange[], via: PushRecord['via']): Promise<void> {
  const { world, repository, by } = act;
  const stamp = { via, by: by.user.login, at: world.clock.stamp(), ...by.origin };
  const pushes = changes
    .map(({ ref, after }) => ({ ref, before: repository.git.refs.get(ref) ?? null, after: after ?? null, ...stamp }))
    .filter(({ before, after }) => before !== after);
  repository.git.setRefs(changes);
  for (const push of pushes) {
    const { ref, before, after } = push;
    const branch = findBranch(ref);
    if (branch && after && !repository.tip(repository.defaultBranch)) {
      repository.defaultBranch = branch;
      repository.git.setHead(branch);
    }
    repository.pushes.push(push);
    const payload = async (): Promise<object> => {
      const commit = after ? await repository.git.commit(after) : undefined;
      return {
        ref,
        before: before ?? NO_COMMIT,
        after: after ?? NO_COMMIT,
        created: !before,
        deleted: !after,
        pusher: { name: by.user.login },
        head_commit: commit ? { id: commit.sha, message: commit.message, author: commit.author } : null,
      };
    };
    await world.announce({ repository, by, event: 'push', text: describePush(push), push, payload });
    if (branch) await updatePulls(act, branch, after ?? undefined);
    if (branch === repository.defaultBranch && before && after && !by.grant) {
      const commits = await repository.git.commits(before, after);
      await closeNamedIssues(
        act,
        commits.map((commit) => commit.message),
      );
    }
  }
}

/** Checks the rules and moves a ref, for a change that does not come through git's own protocol. */
export async function changeRef(act: Act, change: RefChange, via: PushRecord['via']): Promise<void> {
  const refusal = await findRefusal(act, change);
  if (refusal) throw new ApiError(refusal.includes('`workflows`') ? 403 : 422, refusal);
  await moveRefs(act, [change], via);
}
