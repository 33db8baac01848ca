/** Reads objects of a repository on this machine through one git process. Starting one for each read took most of a local run's time. */

import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { HostError } from '@open-autonomy/runtime';
import { gitEnvironment } from './git.ts';
import type { GitObject } from './objects.ts';

type Read = (name: string) => Promise<GitObject | undefined>;

/** How long an idle reader lives. It then lets go of the repository, which may be repacked or removed. */
const IDLE_MS = 2000;
const readers = new Map<string, Read>();

function startReader(folder: string): Read {
  // Detach git, so that a Ctrl-C which this program handles does not reach it. Git ends when its input does.
  const child = spawn('git', ['cat-file', '--batch'], {
    cwd: folder,
    env: gitEnvironment({}, process.env),
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const [input, output] = [child.stdin as Socket, child.stdout as Socket];
  const waiting: { resolve(object: GitObject | undefined): void; reject(error: Error): void }[] = [];
  const chunks: Buffer[] = [];
  /** The bytes that are still to come of the object that has begun. */
  let missing = 0;

  const retire = (): void => {
    if (readers.get(folder) === read) readers.delete(folder);
    input.end();
  };
  const idle = setTimeout(() => waiting.length === 0 && retire(), IDLE_MS).unref();
  const fail = (): void => {
    retire();
    for (const { reject } of waiting.splice(0)) reject(new HostError('unavailable', `git could not read ${folder}.`));
  };
  const answer = (object: GitObject | undefined): void => {
    waiting.shift()?.resolve(object);
    if (waiting.length > 0) return;
    output.unref();
    idle.refresh();
  };

  output.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing > 0) return;
    let bytes = Buffer.concat(chunks.splice(0));
    for (let start = bytes.indexOf('\n') + 1; start > 0; start = bytes.indexOf('\n') + 1) {
      const [, id, type, size] = /^(\w+) (\w+) (\d+)\n/.exec(bytes.toString('utf8', 0, start)) ?? [];
      const end = size === undefined ? start : start + Number(size) + 1;
      missing = end - bytes.length;
      if (missing > 0) break;
      answer(id && type ? { id, type, content: bytes.subarray(start, end - 1) } : undefined);
      bytes = bytes.subarray(end);
    }
    chunks.push(bytes);
  });
  output.on('close', fail);
  child.on('error', fail).unref();
  input.on('error', fail).unref();

  const read: Read = (name) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      output.ref();
      input.write(`${name}\n`);
    });
  return read;
}

/**
 * Reads objects through the folder's standing reader. A name may be a ref, which is looked up anew each time, and a
 * missing object is undefined.
 */
export function readInPlace(folder: string, names: readonly string[]): Promise<(GitObject | undefined)[]> {
  const read = readers.get(folder) ?? startReader(folder);
  readers.set(folder, read);
  return Promise.all(names.map(read));
}
