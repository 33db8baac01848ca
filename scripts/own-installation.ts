import { join } from 'node:path';
import { type Change, diffInstall, loadProfile, planInstall, RUNTIME_DIR } from '../packages/core/src/index.ts';
import {
  BUILT_RUNTIME,
  PACKAGE_ROOT,
  PROFILES_DIR,
  readBuiltRuntime,
  VERSION,
} from '../packages/install/src/package-files.ts';
import { installedIn } from '../packages/install/src/upgrade/installed.ts';
import { ghActionsCompiler } from '../packages/substrate-github/src/index.ts';

const PROFILE = 'self-driving';

/** What would bring this repository's installation up to date. Between releases it keeps its runtime, which is large. */
export async function ownChanges(runtime: 'committed' | 'built'): Promise<Change[]> {
  const keeps = runtime === 'committed';
  const plan = planInstall({
    loaded: await loadProfile(join(PROFILES_DIR, PROFILE)),
    compiler: ghActionsCompiler(() => readBuiltRuntime(keeps ? join(PACKAGE_ROOT, RUNTIME_DIR) : BUILT_RUNTIME)),
    version: (keeps && installedIn(PACKAGE_ROOT)?.version) || VERSION,
    dir: PACKAGE_ROOT,
    source: PROFILE,
  });
  return diffInstall(plan, PACKAGE_ROOT, { force: true });
}
