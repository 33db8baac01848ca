/** Pull requests for the local-git code host: a branch, and an item that points at it. */

import type { Actor, Pull } from '@open-autonomy/gates';
import { askGit, branchTip, git, isAncestor, tryGit } from '@open-autonomy/git';
import { type CodeHost, HostError } from '@open-autonomy/runtime';
import { changeItem, itemIn, newItem } from './conversations.ts';
import { findCopy } from './copies.ts';
import { commitTree, fastForward, type Identity, mergedTree, replayCommits } from './landing.ts';
import type { StoredItem, StoredProposal, TrackerStore } from './store.ts';

export interface ProposalSettings {
  gitDir: string;
  defaultBranch: string;
  committer: Identity;
  /** Sees the very commit that would land, and may give a reason not to land it. */
  beforeLanding?:
    | ((landing: { base: string; head: string; commit: string }) => Promise<string | undefined>)
    | undefined;
}

type Proposals = Pick<CodeHost, 'pull' | 'openPulls' | 'openPull' | 'changeBase' | 'merge'>;

function toRef(number: number): string {
  return `refs/open-autonomy/proposals/${number}`;
}

function proposalIn(item: StoredItem): StoredProposal {
  if (!item.proposal) throw new HostError('refused', `#${item.number} is a task, not a proposal.`);
  return item.proposal;
}

export function proposals(store: TrackerStore, actor: Actor, settings: ProposalSettings): Proposals {
  const { gitDir, committer, beforeLanding } = settings;

  async function readTip(branch: string): Promise<string> {
    const tip = await branchTip(gitDir, branch);
    if (tip === undefined) throw new HostError('refused', `There is no branch ${branch}.`);
    return tip;
  }

  function end(number: number, outcome: Partial<StoredProposal>): Promise<void> {
    return changeItem(store, number, outcome.merged ? 'Merge' : 'Close', (item) => {
      Object.assign(proposalIn(item), outcome);
      Object.assign(item, { state: 'closed', closedAs: outcome.merged ? 'completed' : 'not_planned' });
    });
  }

  /** Whether `base` contains a squash. One that never landed has no ref, so git may have collected it. */
  async function hasLanded(commit: string, base: string): Promise<boolean> {
    return (await tryGit(gitDir, ['cat-file', '-e', commit])).code === 0 && isAncestor(gitDir, commit, base);
  }

  /**
   * The squash that was already noted for this base and tree. A merge that waits is tried at every sweep, and would
   * otherwise be noted anew each time.
   */
  async function waitingSquash(number: number, base: string, tree: string): Promise<string | undefined> {
    const { squash } = proposalIn(itemIn(await store.read(), number));
    const parts = squash && (await tryGit(gitDir, ['rev-parse', `${squash}^`, `${squash}^{tree}`])).text;
    return parts === `${base}\n${tree}\n` ? squash : undefined;
  }

  /**
   * Saves a proposal's head under a ref of its own, which keeps its commits once the branch is gone, as GitHub does.
   */
  async function saveHead(number: number, headSha: string): Promise<void> {
    await git(gitDir, ['update-ref', toRef(number), headSha]);
    await store.write((state) => {
      const item = structuredClone(itemIn(state, number));
      proposalIn(item).headSha = headSha;
      return { message: `Note the head of #${number}`, item, result: undefined };
    });
  }

  /** Reads a proposal and checks it against git, since a maintainer may have merged or deleted the branch by hand. */
  async function pull(number: number): Promise<Pull> {
    const item = itemIn(await store.read(), number);
    const { branch, base, squash, merged, headSha: seen } = proposalIn(item);
    const { title, body, author, updatedAt } = item;
    const facts = { number, title, body, author, updatedAt, branch, baseBranch: base, labels: [...item.labels] };
    const fixed = { ...facts, draft: false, fromFork: false, autoMergeArmed: false };
    if (item.state === 'closed') {
      const state = merged ? 'merged' : 'closed';
      return { ...fixed, headSha: seen, state, mergeSha: merged ? squash : undefined, mergeable: 'unknown' };
    }

    const [baseSha, headSha] = await Promise.all([readTip(base), branchTip(gitDir, branch)]);
    const head = headSha ?? seen;
    const isOurSquash = !!squash && (await hasLanded(squash, baseSha));
    const byHand = isOurSquash
      ? undefined
      : (await hasLanded(head, baseSha))
        ? head
        : await findCopy(gitDir, baseSha, head);
    if (isOurSquash) await end(number, { merged: true });
    else if (byHand) await end(number, { merged: true, headSha: head, squash: byHand });
    else if (headSha === undefined) await end(number, {});
    else {
      if (headSha !== (await askGit(gitDir, ['rev-parse', '--quiet', '--verify', toRef(number)])))
        await saveHead(number, headSha);
      const mergeable = (await mergedTree(gitDir, baseSha, headSha)) ? 'clean' : 'conflict';
      return { ...fixed, headSha, state: 'open', mergeSha: undefined, mergeable };
    }
    return pull(number);
  }

  return {
    pull,
    async openPulls({ branch, base } = {}) {
      const open = [...(await store.read()).items.values()].filter(
        ({ state, proposal }) =>
          state === 'open' &&
          proposal &&
          proposal.branch === (branch ?? proposal.branch) &&
          proposal.base === (base ?? proposal.base),
      );
      return (await Promise.all(open.map(({ number }) => pull(number)))).filter(({ state }) => state === 'open');
    },
    changeBase: (number, base) =>
      changeItem(store, number, 'Change the base of', (item) => void Object.assign(proposalIn(item), { base })),
    async openPull({ branch, base, title, body }) {
      const headSha = await readTip(branch);
      return store.write((state) => {
        const twin = [...state.items.values()].find(
          (item) => item.state === 'open' && item.proposal?.branch === branch,
        );
        if (twin) throw new HostError('refused', `${branch} is already proposed in #${twin.number}.`);
        const item = newItem(state, actor, { kind: 'pull', title, body });
        item.proposal = { branch, base, headSha };
        return { message: `Open #${item.number}`, item, result: item.number };
      });
    },
    async merge(number, { sha, title, message, method }) {
      const { state, headSha, mergeSha, baseBranch } = await pull(number);
      if (headSha !== sha) return { outcome: 'head_changed' };
      if (mergeSha) return { outcome: 'merged', sha: mergeSha };
      if (state !== 'open') return { outcome: 'not_mergeable', reason: `#${number} is closed.` };

      const base = await readTip(baseBranch);
      const tree = await mergedTree(gitDir, base, sha);
      if (!tree) return { outcome: 'not_mergeable', reason: `It conflicts with ${baseBranch}.` };
      const parents = method === 'merge' ? [base, sha] : [base];
      const commit =
        (await waitingSquash(number, base, tree)) ??
        (await (method === 'rebase'
          ? replayCommits(gitDir, base, sha, tree)
          : commitTree(gitDir, tree, parents, `${title}\n\n${message}\n`, committer)));
      if (!commit)
        return {
          outcome: 'not_mergeable',
          reason: 'Its commits cannot be rebased. Set `merge.method` to squash or merge.',
        };
      const objection = await beforeLanding?.({ base, head: sha, commit });
      if (objection) return { outcome: 'not_mergeable', reason: objection };

      await changeItem(store, number, 'Squash', (item) =>
        Object.assign(proposalIn(item), { headSha: sha, squash: commit }),
      );
      const obstacle = await fastForward(gitDir, baseBranch, commit);
      if (obstacle) return { outcome: 'not_mergeable', reason: obstacle };
      await end(number, { merged: true });
      return { outcome: 'merged', sha: commit };
    },
  };
}
