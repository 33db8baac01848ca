import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratch, type Policy, printable, removeScratch, UserError } from '@open-autonomy/core';
import { openSandbox, probeSandbox } from '@open-autonomy/harness';
import { runCommands } from '@open-autonomy/runtime';
import { copyFolder } from '@open-autonomy/scenarios';
import { describeToolchains } from '@open-autonomy/simulation/machine';

/** Runs the policy's checks as a job would, on a copy of the folder. Gives the first failure. */
export async function verifyChecks(dir: string, policy: Policy, signal: AbortSignal): Promise<string | undefined> {
  const { setup, commands } = policy.ci;
  if (commands.length === 0)
    throw new UserError('There is no check to verify. Name one: open-autonomy init --test "make test"');
  const scratch = makeScratch();
  const folder = join(scratch, 'copy');
  const env = { ...describeToolchains(), HOME: scratch, LANG: 'C.UTF-8', CI: 'true' };
  // No model wrote this code, so it may run without a sandbox.
  const enabled = policy.sandbox.enabled && (await probeSandbox()).kind === 'works';
  const sandbox = await openSandbox({ ...policy.sandbox, enabled }, env, realpathSync(dir));
  try {
    const git = (...args: string[]): unknown => execFileSync('git', args, { stdio: 'ignore' });
    if (existsSync(join(dir, '.git'))) git('clone', '--no-checkout', '--no-hardlinks', '--', dir, folder);
    else git('init', folder);
    copyFolder(dir, folder);
    git('-C', folder, 'add', '--all');
    const say = (line: string): void => console.error(printable(line.split('\n', 1)[0] ?? ''));
    const runner = {
      shell: sandbox.shell,
      workspace: { folder },
      env,
      signal,
      say,
      secrets: [],
    };
    const failure = await runCommands(runner, [...setup, ...commands], policy['gh-actions'].checks_timeout_minutes);
    if (signal.aborted) throw new UserError('The checks were stopped. `open-autonomy init --verify` runs them again.');
    const blocked = sandbox.blockedHosts();
    return (
      failure &&
      `${failure.log}${blocked.length > 0 ? `\nThe sandbox kept them from ${blocked.join(', ')}. See \`sandbox.allow_hosts\`.` : ''}`
    );
  } finally {
    await sandbox.close();
    removeScratch(scratch);
  }
}
