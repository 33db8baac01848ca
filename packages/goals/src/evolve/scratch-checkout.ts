import { makeScratch, removeScratch } from '@open-autonomy/core';
import { gitWorkspace } from '@open-autonomy/git';
import type { Sandbox } from '@open-autonomy/runtime';
import type { CheckRunner } from '../steps/measure.ts';

export interface ScratchTools extends Pick<CheckRunner, 'env' | 'secrets' | 'signal'> {
  openSandbox(): Promise<Sandbox>;
}

/** Gives `use` a checkout of one commit that nobody else has, with a sandbox of its own, and removes both afterwards. */
export async function inScratchCheckout<T>(
  gitDir: string,
  commit: string,
  { openSandbox, ...tools }: ScratchTools,
  use: (runner: CheckRunner) => Promise<T>,
): Promise<T> {
  const sandbox = await openSandbox();
  const cwd = makeScratch();
  try {
    await gitWorkspace({ remote: { url: gitDir }, folder: cwd }).open({ start: commit });
    return await use({ ...tools, shell: sandbox.shell, cwd });
  } finally {
    await sandbox.close();
    removeScratch(cwd);
  }
}
