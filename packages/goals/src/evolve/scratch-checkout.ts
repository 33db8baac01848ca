import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gitWorkspace } from '@open-autonomy/runtime';
import type { CheckRunner } from '../steps/measure.ts';

/** Gives `use` a checkout of one commit that nobody else has, and removes it afterwards. */
export async function inScratchCheckout<T>(
  gitDir: string,
  commit: string,
  tools: Omit<CheckRunner, 'cwd'>,
  use: (runner: CheckRunner) => Promise<T>,
): Promise<T> {
  const cwd = await mkdtemp(join(tmpdir(), 'open-autonomy-goals-'));
  try {
    await gitWorkspace({ remote: { url: gitDir }, folder: cwd }).open({ start: commit });
    return await use({ ...tools, cwd });
  } finally {
    await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
  }
}
