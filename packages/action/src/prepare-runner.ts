import { UserError } from '@open-autonomy/core';
import { openSandbox, runShell } from '@open-autonomy/harness';
import { type OpenSandbox, SetupError } from '@open-autonomy/runtime';

const TIMEOUT_MS = 180_000;
// Installs bubblewrap, updating the image's package lists if they are out of date. Then allows user namespaces, which
// Ubuntu forbids to programs that have no AppArmor profile.
const PREPARE = `command -v bwrap || sudo -n apt-get install -y -qq bubblewrap ||
  { sudo -n apt-get update -qq && sudo -n apt-get install -y -qq bubblewrap; }
sudo -n sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`;

/** Opens the sandbox, after installing what it needs if this is one of GitHub's own Ubuntu machines. */
export const openRunnerSandbox: OpenSandbox = async (settings, env, outside) => {
  try {
    return await openSandbox(settings, env, outside);
  } catch (error) {
    const isHostedUbuntu = env.RUNNER_ENVIRONMENT === 'github-hosted' && env.ImageOS?.startsWith('ubuntu');
    if (!(error instanceof SetupError) || !isHostedUbuntu) throw error;
    const { exitCode, output } = await runShell(PREPARE, { cwd: '/', env, timeoutMs: TIMEOUT_MS });
    return openSandbox(settings, env, outside).catch((again: unknown) => {
      // If the preparation failed, report that instead: a package mirror that is down may be back for the next run.
      throw exitCode === 0 ? again : new UserError(`The runner could not be prepared for the sandbox.\n${output}`);
    });
  }
};
