import { folderReader, isDrift, MANIFEST_PATH, UserError } from '@open-autonomy/core';
import { listSome } from '@open-autonomy/gates';
import { VERSION } from '@open-autonomy/install/package-files';
import { installedIn } from '@open-autonomy/install/upgrade/installed';
import { planUpgrade } from '@open-autonomy/install/upgrade/plan';
import { readWorkingInstallation } from '@open-autonomy/install/working-policy';
import { failed, type SetupFinding } from './finding.ts';

/** Faults in the working tree, which the next commit would bring to the agents. */

function failing(check: string, fix: string): (error: unknown) => SetupFinding[] {
  return (error) => {
    if (!(error instanceof UserError)) throw error;
    return [failed(check, error.message, fix)];
  };
}

async function findDrift(dir: string): Promise<SetupFinding[]> {
  const installed = installedIn(dir);
  // Skip where the profile cannot be compiled again: another release compiles other files, and a profile outside the
  // repository cannot be found.
  if (!installed?.source?.startsWith('./') || installed.version !== VERSION) return [];
  const drift = (await planUpgrade(dir, {})).changes.filter(isDrift).map(({ path }) => path);
  return drift.length === 0
    ? []
    : [
        failed(
          'profile',
          `${installed.source} was edited and not compiled: ${listSome(drift)} would change.`,
          'Run `open-autonomy upgrade --apply`, and commit the result.',
        ),
      ];
}

export async function workingTreeFindings(dir: string): Promise<SetupFinding[]> {
  if (folderReader(dir)(MANIFEST_PATH) === undefined) return [];
  const broken = await readWorkingInstallation(dir).then(
    () => [],
    failing('working tree', 'Correct that before you commit it.'),
  );
  return broken.length > 0
    ? broken
    : findDrift(dir).catch(failing('profile', 'Correct that, and run `open-autonomy upgrade --apply`.'));
}
