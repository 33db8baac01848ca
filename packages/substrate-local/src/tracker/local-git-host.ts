import { MERGE_METHODS } from '@open-autonomy/core';
import type { Actor } from '@open-autonomy/gates';
import { type CodeHost, HostError, writeBy } from '@open-autonomy/runtime';
import { type Conversations, conversations } from './conversations.ts';
import { type ProposalSettings, proposals } from './proposals.ts';
import { trackerStore } from './store.ts';

/** Who our own writes are from. No person's login can end in `[bot]`. */
export const LOCAL_BOT: Actor = { login: 'open-autonomy[bot]', bot: true };

export type LocalGitHost = CodeHost & Conversations;

/** A code host inside the repository. Its writes carry `actor`: our runtime, or a person at the command line. */
export function localGitHost(settings: ProposalSettings, actor: Actor = LOCAL_BOT): LocalGitHost {
  const store = trackerStore(settings.gitDir);
  const noWorkflows = async (): Promise<never> => {
    throw new HostError('refused', 'The local-git code host has no workflows. Put the checks in `ci.commands`.');
  };
  const [tasks, pulls] = [conversations(store, actor), proposals(store, actor, settings)];
  return {
    ...tasks,
    ...pulls,
    async closeItem(number, reason) {
      // Read a proposal before closing it, which saves its head before its branch is deleted.
      if ((await tasks.item(number))?.kind === 'pull') await pulls.pull(number);
      await tasks.closeItem(number, reason);
    },
    hasNoAccounts: true,
    wording: { verb: 'run', program: 'open-autonomy agent', namesItem: true, isPlainText: true },
    self: actor,
    defaultBranch: settings.defaultBranch,
    now: async () => new Date().toISOString(),
    // Whoever can write a task here can write the whole repository.
    access: async (login) => (login.endsWith('[bot]') ? 'none' : 'admin'),
    checks: async (sha) => structuredClone((await store.read()).checks.get(sha) ?? []),
    // Nothing else checks the default branch here.
    othersChecks: async () => [],
    write: writeBy({
      reopen: ({ item }) => tasks.reopenItem(item),
      commit_status: ({ sha, name, state, description }) =>
        store.write(({ checks }) => {
          const others = (checks.get(sha) ?? []).filter((check) => check.name.toLowerCase() !== name.toLowerCase());
          const all = [...others, { name, state, detail: description }];
          return { message: `Set ${name} on ${sha}`, checks: { sha, checks: all }, result: undefined };
        }),
      // These writes do nothing: people here have no inbox, reviews no threads and tasks no tree, and nothing merges
      // later by itself.
      react() {},
      link_part() {},
      request_review() {},
      resolve_threads() {},
      disarm() {},
    }),
    // Nothing here merges later by itself, so `merge.mode: native` comes to the same as `gate`.
    armAutoMerge: async () => 'clean',
    enqueue: noWorkflows,
    // Local texts hold no pictures.
    images: async () => [],
    alerts: async () => [],
    reply: async (pull, _thread, body) => void (await tasks.comment(pull, body)),
    rules: async () => ({ methods: [...MERGE_METHODS], hasQueue: false, messageRules: [], advice: [] }),
    checkLog: noWorkflows,
    workflowRun: noWorkflows,
    judgeWorkflow: () => [],
    dispatchWorkflow: noWorkflows,
  };
}
