import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import {
  hasCheckJobs,
  listRegistrySecrets,
  makeScratch,
  type Policy,
  printable,
  removeScratch,
  UserError,
} from '@open-autonomy/core';
import { gitIn, gitWorkspace } from '@open-autonomy/git';
import { openSandbox, probeSandbox } from '@open-autonomy/harness';
import { prover } from '@open-autonomy/proof';
import { describeGate, type GateTrial, startTrials, tryGate } from '@open-autonomy/runtime';
import { copyFolder } from '@open-autonomy/scenarios';
import { describeToolchains } from '@open-autonomy/simulation/machine';

/** The folder as it is now, with what is not committed yet, as a commit in a clone. */
async function commitCopy(dir: string, folder: string): Promise<string> {
  const source = realpathSync(dir);
  const isClone = existsSync(join(dir, '.git'));
  await gitIn(join(folder, '..'))(
    isClone ? ['clone', '-q', '--no-checkout', '--no-hardlinks', '--', source, folder] : ['init', '-q', folder],
  );
  copyFolder(dir, folder);
  const git = gitIn(folder);
  await git(['add', '--all']);
  const config = { 'user.name': 'open-autonomy', 'user.email': 'open-autonomy@localhost' };
  await git(['commit', '--quiet', '--no-gpg-sign', '--allow-empty', '--message', 'The working tree'], { config });
  return (await git(['rev-parse', 'HEAD'])).text.trim();
}

/** Runs the checks as a job would, on a copy of the folder, and then with its source broken. */
export async function verifyChecks(
  dir: string,
  policy: Policy,
  signal: AbortSignal,
  handed: Record<string, string> = {},
): Promise<GateTrial> {
  if (!hasCheckJobs(policy))
    throw new UserError('There is no check to verify. Name one: open-autonomy init --test "make test"');
  const scratch = makeScratch();
  const folder = join(scratch, 'copy');
  const env = { ...describeToolchains(), HOME: scratch, LANG: 'C.UTF-8', CI: 'true', ...handed };
  // No model wrote this code, so it may run without a sandbox.
  const enabled = policy.sandbox.enabled && (await probeSandbox()).kind === 'works';
  const sandbox = await openSandbox({ ...policy.sandbox, enabled }, env, { clone: realpathSync(dir) });
  try {
    const head = await commitCopy(dir, folder);
    const workspace = gitWorkspace({ remote: { url: join(folder, '.git') }, folder });
    await workspace.open({ start: head });
    workspace.confine(sandbox, env);
    const say = (line: string): void => console.error(printable(line.split('\n', 1)[0] ?? ''));
    const secrets = [
      ...Object.values(handed),
      ...listRegistrySecrets(policy).flatMap((name) => process.env[name] ?? []),
    ];
    const runner = { sandbox, workspace, prover, env, signal, say, secrets };
    const run = startTrials(runner, policy, policy['gh-actions'].checks_timeout_minutes, { present: head });
    const outcome = await tryGate({ ...runner, policy, head, deadline: Number.POSITIVE_INFINITY }, run);
    if (signal.aborted) throw new UserError('The checks were stopped. `open-autonomy init --verify` runs them again.');
    return { canFail: outcome.canFail, why: describeGate(outcome, sandbox.blockedHosts()) };
  } finally {
    await sandbox.close();
    removeScratch(scratch);
  }
}
