import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { listOfEcosystems } from '@open-autonomy/core';

/**
 * Copies what the set-up steps restored or downloaded into the sandbox's home, and gives the originals, to which a cache
 * may refer. Only GitHub's own runner is known to hold nothing else there. No later step sees what is written to a copy.
 */
export async function copyCaches(
  { HOME: cwd, RUNNER_ENVIRONMENT: runner, PATH }: Record<string, string>,
  home: string,
): Promise<string[]> {
  if (!cwd || runner !== 'github-hosted') return [];
  const found = listOfEcosystems('caches').filter((path) => existsSync(join(cwd, path)));
  // A failed copy is ignored, since what is missing is downloaded again.
  if (found.length > 0)
    await promisify(execFile)('cp', ['-a', '--parents', '--reflink=auto', ...found, home], {
      cwd,
      env: { PATH },
    }).catch(() => {});
  return found.map((path) => join(cwd, path));
}
