import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { gitEnvironment } from './command.ts';

export interface GitObject {
  sha: string;
  type: string;
  content: Buffer;
}

interface Question {
  resolve: (object: GitObject | undefined) => void;
  reject: (error: Error) => void;
}

/** One `git cat-file` answers all questions about a repository's objects, also about those that arrive later. */
export class ObjectReader {
  readonly #dir: string;
  readonly #questions: Question[] = [];
  #git: ChildProcessByStdio<Writable, Readable, null> | undefined;
  #chunks: Buffer[] = [];
  /** How many more bytes the answer that has begun needs. */
  #lacking = 0;
  #closed = false;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** By any name that git understands. Undefined when there is no such object. */
  read(name: string): Promise<GitObject | undefined> {
    if (name.includes('\n')) return Promise.reject(new Error(`Cannot read ${JSON.stringify(name)} by its name.`));
    return new Promise((resolve, reject) => {
      this.#questions.push({ resolve, reject });
      this.#git ??= this.#start();
      this.#git.stdin.write(`${name}\n`);
    });
  }

  /** A later read still works, and leaves no process behind. */
  close(): void {
    this.#closed = true;
    if (this.#questions.length > 0) return;
    this.#git?.stdin.end();
    this.#git = undefined;
  }

  #start(): ChildProcessByStdio<Writable, Readable, null> {
    const git = spawn('git', ['cat-file', '--batch'], {
      cwd: this.#dir,
      env: gitEnvironment(),
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    const fail = (cause: unknown): void => {
      if (this.#git !== git) return;
      [this.#git, this.#chunks, this.#lacking] = [undefined, [], 0];
      for (const { reject } of this.#questions.splice(0)) reject(new Error(`git cat-file ended: ${cause}`));
    };
    git.on('error', fail).on('close', fail);
    git.stdin.on('error', fail);
    git.stdout.on('data', (chunk: Buffer) => this.#take(chunk));
    return git;
  }

  #take(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#lacking -= chunk.length;
    if (this.#lacking > 0) return;
    let rest = Buffer.concat(this.#chunks);
    for (let start = rest.indexOf('\n') + 1; start > 0; start = rest.indexOf('\n') + 1) {
      const [, sha, type = '', size] = /^([0-9a-f]{40}) (\w+) (\d+)\n$/.exec(rest.toString('utf8', 0, start)) ?? [];
      const end = sha ? start + Number(size) + 1 : start;
      this.#lacking = end - rest.length;
      if (this.#lacking > 0) break;
      this.#questions.shift()?.resolve(sha ? { sha, type, content: rest.subarray(start, end - 1) } : undefined);
      rest = rest.subarray(end);
    }
    this.#chunks = [rest];
    if (this.#closed) this.close();
  }
}
