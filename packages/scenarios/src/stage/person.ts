import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Files, git, toIdentity, writeFiles } from './git.ts';

/** GitHub said no, as it might to a real person. */
export class Refused extends Error {}

export interface Address {
  serverUrl: string;
  apiUrl: string;
  /** `owner/name` */
  repository: string;
  defaultBranch: string;
}

export interface Change {
  branch: string;
  files?: Files | undefined;
  message?: string | undefined;
  /** Where to push, if not to the repository itself. */
  fork?: string | undefined;
}

/** Acts as people do, over the API and git, so that their permissions and GitHub's rules apply. */
export class Person {
  readonly login: string;
  readonly token: string;
  readonly #address: Address;
  readonly #scratch: string;

  constructor(login: string, token: string, address: Address, scratch: string) {
    this.login = login;
    this.token = token;
    this.#address = address;
    this.#scratch = scratch;
  }

  /** `route` is a method and a path below the repository, such as `POST /issues`. */
  async api<Reply = unknown>(route: string, body?: object): Promise<Reply> {
    const [method, path = ''] = route.split(' ');
    const response = await fetch(`${this.#address.apiUrl}/repos/${this.#address.repository}${path}`, {
      method,
      headers: { authorization: `Bearer ${this.token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    const reply = text === '' ? undefined : JSON.parse(text);
    if (response.ok) return reply;
    const details = reply?.errors?.map((error: { message?: string }) => ` ${error.message ?? JSON.stringify(error)}`);
    throw new Refused(`GitHub answered ${response.status} to ${route}: ${reply?.message}${details?.join('') ?? ''}`);
  }

  /** Who this person is to git, with their token for the simulator only. */
  get gitEnv(): Record<string, string> {
    const credentials = Buffer.from(`x-access-token:${this.token}`).toString('base64');
    return {
      ...toIdentity(this.login),
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `http.${this.#address.serverUrl}/.extraHeader`,
      GIT_CONFIG_VALUE_0: `Authorization: Basic ${credentials}`,
    };
  }

  urlOf(repository: string = this.#address.repository): string {
    return `${this.#address.serverUrl}/${repository}.git`;
  }

  async #remote(folder: string, ...args: string[]): Promise<void> {
    await git(folder, args, this.gitEnv).catch((error: { stderr?: string }) => {
      throw new Refused(`git ${args[0]} failed: ${error.stderr?.trim() ?? error}`);
    });
  }

  /** A fresh clone on `branch`, which starts from the default branch if it is new. */
  async clone(branch: string = this.#address.defaultBranch, repository?: string): Promise<string> {
    const folder = join(mkdtempSync(join(this.#scratch, 'clone-')), 'app');
    await this.#remote(this.#scratch, 'clone', '--quiet', '--template=', this.urlOf(repository), folder);
    const exists = (await git(folder, ['branch', '--remotes', '--list', `origin/${branch}`])) !== '';
    await git(folder, ['checkout', '--quiet', '-B', branch, ...(exists ? [`origin/${branch}`] : [])]);
    return folder;
  }

  async commitAndPush(folder: string, message: string): Promise<void> {
    await git(folder, ['add', '--all']);
    await git(folder, ['commit', '--quiet', '--allow-empty', '--message', message], this.gitEnv);
    await this.#remote(folder, 'push', '--quiet', 'origin', 'HEAD');
  }

  async push({ branch, files = {}, message, fork }: Change): Promise<void> {
    const folder = await this.clone(branch, fork);
    writeFiles(folder, files);
    await this.commitAndPush(folder, message ?? `Change ${Object.keys(files).join(', ') || 'nothing'}`);
  }
}
