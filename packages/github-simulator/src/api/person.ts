import type { Actions } from '../actions/actions.ts';
import { type Files, writeCommit } from '../git/write-files.ts';
import type { Act } from '../hosting/items.ts';
import { buildSignature } from '../hosting/mergeability.ts';
import { setDraft } from '../hosting/pulls.ts';
import { changeRef } from '../hosting/refs.ts';
import { forkRepository } from '../hosting/repositories.ts';
import { ApiError } from '../model/errors.ts';
import type { Status } from '../model/items.ts';
import { forbidden } from '../rest/route.ts';
import { answerRest, write } from '../rest/router.ts';

export interface Push {
  /** The default branch by default. A new branch starts at the default branch. */
  branch?: string | undefined;
  files: Files;
  message?: string | undefined;
  /** The commit's parent, when it is not the branch's tip. */
  from?: string | undefined;
  force?: boolean | undefined;
  /** To the person's own fork, which is created if need be. */
  fork?: boolean | undefined;
}

export interface NewPull {
  head: string;
  title: string;
  base?: string | undefined;
  body?: string | undefined;
  draft?: boolean | undefined;
  fork?: boolean | undefined;
}

/** Someone using a repository. GitHub's rules apply, and a refusal is an `ApiError`. */
export class Person {
  readonly #act: Act;
  readonly #actions: Actions;

  constructor(act: Act, actions: Actions) {
    this.#act = act;
    this.#actions = actions;
  }

  /** Any REST call, with `path` below the repository. It meets no injected fault and is not counted. */
  async request<T = Record<string, unknown>>(method: string, path: string, body?: object): Promise<T> {
    const { world, repository, by } = this.#act;
    const url = new URL(`${world.url}/repos/${repository.fullName}${path}`);
    return (await answerRest(world, this.#actions, { method, url, by, headers: {}, body })).body as T;
  }

  async openIssue(issue: { title: string; body?: string | undefined; labels?: string[] | undefined }): Promise<number> {
    return (await this.request<{ number: number }>('POST', '/issues', issue)).number;
  }

  async editIssue(item: number, changes: { title?: string | undefined; body?: string | undefined }): Promise<void> {
    await this.request('PATCH', `/issues/${item}`, changes);
  }

  async close(item: number, reason?: 'completed' | 'not_planned' | 'duplicate'): Promise<void> {
    await this.request('PATCH', `/issues/${item}`, { state: 'closed', state_reason: reason });
  }

  async reopen(item: number): Promise<void> {
    await this.request('PATCH', `/issues/${item}`, { state: 'open' });
  }

  /** Gives the comment's id. */
  async comment(item: number, body: string): Promise<number> {
    return (await this.request<{ id: number }>('POST', `/issues/${item}/comments`, { body })).id;
  }

  async editComment(id: number, body: string): Promise<void> {
    await this.request('PATCH', `/issues/comments/${id}`, { body });
  }

  async deleteComment(id: number): Promise<void> {
    await this.request('DELETE', `/issues/comments/${id}`);
  }

  async label(item: number, name: string): Promise<void> {
    await this.request('POST', `/issues/${item}/labels`, { labels: [name] });
  }

  async unlabel(item: number, name: string): Promise<void> {
    await this.request('DELETE', `/issues/${item}/labels/${encodeURIComponent(name)}`);
  }

  /** Gives the new commit. */
  push({ branch, files, message, from, force, fork }: Push): Promise<string> {
    const { world, by, repository: upstream } = this.#act;
    return write(world, by, async () => {
      const repository = fork ? forkRepository(world, upstream, by.user) : upstream;
      if (!repository.allows(by, 'contents:write', 'write')) forbidden(by);
      const name = branch ?? repository.defaultBranch;
      const tip = repository.tip(name);
      const parent = from ? await upstream.git.resolve(from) : (tip ?? upstream.tip(upstream.defaultBranch));
      if (from && !parent) throw new ApiError(422, `No commit found for the ref ${from}`);
      if (tip && parent && !force && !(await repository.git.isAncestor(tip, parent))) {
        throw new ApiError(422, 'Update is not a fast forward');
      }
      const commit = { parent, files, message: message ?? `Update ${Object.keys(files)[0] ?? 'nothing'}` };
      const after = await writeCommit(repository.git, { ...commit, author: buildSignature(world, by.user) });
      await changeRef({ world, repository, by }, { ref: `refs/heads/${name}`, after }, 'push');
      return after;
    });
  }

  async deleteBranch(branch: string): Promise<void> {
    await this.request('DELETE', `/git/refs/heads/${encodeURIComponent(branch)}`);
  }

  async openPull({ head, base, fork, ...rest }: NewPull): Promise<number> {
    const { repository, by } = this.#act;
    const sides = { head: fork ? `${by.user.login}:${head}` : head, base: base ?? repository.defaultBranch };
    return (await this.request<{ number: number }>('POST', '/pulls', { ...rest, ...sides })).number;
  }

  setDraft(number: number, draft: boolean): Promise<void> {
    const { world, repository, by } = this.#act;
    return write(world, by, () => {
      const pull = repository.pull(number);
      if (pull.item.author !== by.user && !repository.allows(by, 'pull-requests:write', 'write')) forbidden(by);
      return setDraft(this.#act, pull, draft);
    });
  }

  async review(
    pull: number,
    review: { state: 'approve' | 'request_changes' | 'comment'; body?: string | undefined },
  ): Promise<void> {
    await this.request('POST', `/pulls/${pull}/reviews`, { event: review.state.toUpperCase(), body: review.body });
  }

  /** Gives the new commit on the base. */
  async merge(pull: number, { method = 'squash' }: { method?: 'squash' | 'merge' | 'rebase' } = {}): Promise<string> {
    return (await this.request<{ sha: string }>('PUT', `/pulls/${pull}/merge`, { merge_method: method })).sha;
  }

  async setStatus(
    ref: string,
    status: Pick<Status, 'context' | 'state'> & { description?: string | undefined },
  ): Promise<void> {
    await this.request('POST', `/statuses/${encodeURIComponent(ref)}`, status);
  }

  /** `workflow` is a file's name, with or without `.yml`. Gives the run's id. */
  async dispatch(
    workflow: string,
    { ref, inputs }: { ref?: string | undefined; inputs?: object | undefined } = {},
  ): Promise<number> {
    const file = /\.ya?ml$/.test(workflow) ? workflow : `${workflow}.yml`;
    const body = { ref: ref ?? this.#act.repository.defaultBranch, inputs, return_run_details: true };
    return (await this.request<{ workflow_run_id: number }>('POST', `/actions/workflows/${file}/dispatches`, body))
      .workflow_run_id;
  }

  async cancelRun(id: number): Promise<void> {
    await this.request('POST', `/actions/runs/${id}/cancel`);
  }

  async rerun(id: number, { failedOnly = false }: { failedOnly?: boolean } = {}): Promise<void> {
    await this.request('POST', `/actions/runs/${id}/${failedOnly ? 'rerun-failed-jobs' : 'rerun'}`);
  }

  async approveRun(id: number): Promise<void> {
    await this.request('POST', `/actions/runs/${id}/approve`);
  }
}
