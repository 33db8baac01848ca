import { UserError } from '@open-autonomy/core';
import { openSandbox, runShell } from '@open-autonomy/harness';
import { type OpenSandbox, SetupError } from '@open-autonomy/runtime';

const TIMEOUT_MS = 180_000;
// The image's package lists may be out of date. Ubuntu forbids user namespaces to programs that have no profile.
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
      // A package mirror that is down says nothing of the next run.
      throw exitCode === 0 ? again : new UserError(`The runner could not be prepared for the sandbox.\n${output}`);
    });
  }
};
