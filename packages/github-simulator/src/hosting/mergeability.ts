import type { Signature } from '../git/formats.ts';
import { atLeast, type Caller, type User } from '../model/access.ts';
import type { Review } from '../model/items.ts';
import type { Pull, Repository } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { latestStatuses, unmetCheck, verdictsOn } from './checks.ts';
import { protectionsOn } from './rules.ts';
import { findReviewViolation } from './violations.ts';

export type MergeState = 'dirty' | 'draft' | 'behind' | 'blocked' | 'unstable' | 'clean';

export interface Obstacle {
  state: MergeState;
  message: string;
}

export function buildSignature(world: World, user?: User): Signature {
  const date = world.clock.stamp();
  if (!user) return { name: 'GitHub', email: 'noreply@github.com', date };
  return { name: user.login, email: `${user.id}+${user.login}@users.noreply.github.com`, date };
}

export function baseTip(repository: Repository, pull: Pull): string {
  return (pull.item.state === 'open' && repository.tip(pull.base)) || pull.baseSha;
}

/** The commit that a pull request's diff starts from. */
export async function diffBase(repository: Repository, pull: Pull): Promise<string> {
  return (await repository.git.mergeBase(baseTip(repository, pull), pull.headSha)) ?? pull.baseSha;
}

/** Brings `refs/pull/N/merge` up to date. Undefined when head and base conflict. */
export async function testMerge(
  world: World,
  repository: Repository,
  pull: Pull,
): Promise<{ sha: string; tree: string } | undefined> {
  const [base, head] = [baseTip(repository, pull), pull.headSha];
  const tips = `${base} ${head}`;
  if (pull.testMerge?.tips === tips) return pull.testMerge.commit;
  const tree = await repository.git.mergedTree(base, head);
  const commit = tree && {
    tree,
    sha: await repository.git.commitTree({
      tree,
      parents: [base, head],
      message: `Merge ${head} into ${base}`,
      author: buildSignature(world, pull.item.author),
      committer: buildSignature(world),
    }),
  };
  repository.git.setRefs([{ ref: `refs/pull/${pull.item.number}/merge`, after: commit ? commit.sha : undefined }]);
  pull.testMerge = { tips, commit: commit || undefined };
  return pull.testMerge.commit;
}

/** The last word of each person with write access. A comment changes nobody's. */
export function standingReviews(repository: Repository, pull: Pull): Review[] {
  const verdicts = pull.reviews.filter(
    (review) => review.state !== 'COMMENTED' && atLeast(repository.roleOf(review.author), 'write'),
  );
  return [...new Map(verdicts.map((review) => [review.author, review])).values()];
}

/** The first thing that stops this caller's merge, in GitHub's words. */
export async function obstacleTo(
  world: World,
  repository: Repository,
  pull: Pull,
  caller?: Caller,
): Promise<Obstacle | undefined> {
  const merge = await testMerge(world, repository, pull);
  if (!merge) return { state: 'dirty', message: 'Pull Request is not mergeable' };
  if (pull.draft) return { state: 'draft', message: 'Pull Request is still a draft' };
  const judged = latestStatuses(repository, merge.sha).length > 0 ? merge.sha : pull.headSha;
  const reviews = standingReviews(repository, pull);
  for (const rules of protectionsOn(repository, pull.base, caller)) {
    const mustBeCurrent = rules.strict && rules.requiredChecks.length > 0;
    if (mustBeCurrent && !(await repository.git.isAncestor(baseTip(repository, pull), pull.headSha))) {
      return { state: 'behind', message: `Required status check "${rules.requiredChecks[0]}" is expected.` };
    }
    const unmet = unmetCheck(repository, judged, rules.requiredChecks);
    if (unmet) return { state: 'blocked', message: unmet };
    if (rules.requirePull && reviews.some((review) => review.state === 'CHANGES_REQUESTED')) {
      return { state: 'blocked', message: '1 review requesting changes by reviewers with write access.' };
    }
    if (reviews.filter((review) => review.state === 'APPROVED').length < rules.requiredApprovals) {
      const message = `At least ${rules.requiredApprovals} approving review is required by reviewers with write access.`;
      return { state: 'blocked', message };
    }
  }
  const breach = await findReviewViolation(
    repository,
    pull,
    reviews.filter(({ state }) => state === 'APPROVED'),
    caller,
  );
  return breach ? { state: 'blocked', message: breach } : undefined;
}

export async function mergeState(world: World, repository: Repository, pull: Pull): Promise<MergeState> {
  const obstacle = await obstacleTo(world, repository, pull);
  if (obstacle) return obstacle.state;
  return verdictsOn(repository, pull.headSha).every((check) => check.verdict === 'passing') ? 'clean' : 'unstable';
}
