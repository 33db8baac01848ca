import { createHash } from 'node:crypto';
import { measureTranscript } from '@open-autonomy/operator/transcripts';
import type { Shown } from './frame.ts';

/**
 * How often a page on GitHub's items is refreshed. Labels and comments are on no branch, and each look at them costs
 * requests.
 */
const GITHUB_LOOK_MS = 30_000;

/**
 * A stamp that changes whenever a page about these repositories, or about that run, may have changed. It costs no API
 * request.
 */
export async function readStamp(repositories: readonly Shown[], run: string | undefined): Promise<string> {
  const parts = repositories.map(async ({ connection, isWorking }) => [
    await connection.repository.branches(''),
    isWorking(),
    run && measureTranscript(connection, run),
    connection.local?.name !== 'local-git' && Math.floor(Date.now() / GITHUB_LOOK_MS),
  ]);
  return createHash('sha256')
    .update(JSON.stringify(await Promise.all(parts)))
    .digest('base64url');
}
