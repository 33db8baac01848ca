import { cpSync, existsSync, realpathSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Installation, makeScratch, printable, removeScratch, UserError } from '@open-autonomy/core';
import { oneLine, shortSha } from '@open-autonomy/gates';
import { gitIn, gitWorkspace } from '@open-autonomy/git';
import { openSandbox } from '@open-autonomy/harness';
import { prover } from '@open-autonomy/proof';
import { type Sandbox, startTrials, tryTwice } from '@open-autonomy/runtime';
import { listUnrunnable } from '@open-autonomy/setup/doctor/commands';
import type { Prover } from '@open-autonomy/simulation/backtest/replay';
import { nameProof } from '@open-autonomy/simulation/backtest/summary';
import { describeToolchains } from '@open-autonomy/simulation/machine';
import type { Checkout } from '@open-autonomy/substrate-local';
import { indent } from '../terminal/output.ts';

/** Runs the checks of past commits, in a checkout of their own. */

/** The folder that is copied from the repository into the checkout, because `--test` brings no set-up to install it. */
const LENT = 'node_modules';

export async function withProver<T>(
  { root, gitDir, lender = root }: Pick<Checkout, 'root' | 'gitDir'> & { lender?: string },
  { policy, checksMinutes }: Installation,
  signal: AbortSignal,
  use: (prove: Prover) => Promise<T>,
): Promise<T> {
  const scratch = makeScratch();
  const env = { ...describeToolchains(), HOME: scratch, LANG: 'C.UTF-8', CI: 'true' };
  const folder = join(scratch, 'checkout');
  let sandbox: Sandbox | undefined;
  try {
    sandbox = await openSandbox(policy.sandbox, env, { clone: root });
    await gitIn(scratch)(['clone', '--quiet', '--no-checkout', '--no-hardlinks', '--template=', '--', root, folder]);
    const workspace = gitWorkspace({ remote: { url: gitDir }, folder });
    const tip = (await gitIn(root)(['rev-parse', 'HEAD'])).text.trim();
    await workspace.open({ start: tip });
    for (const lack of await workspace.complete(tip)) console.error(printable(lack));
    if (existsSync(join(lender, LENT)))
      cpSync(realpathSync(join(lender, LENT)), join(folder, LENT), { recursive: true, verbatimSymlinks: true });
    workspace.confine(sandbox, env);
    const runner = { sandbox, prover, workspace, env, signal, say: () => {}, secrets: [] };
    const checkedOut = {
      read: (path: string) => readFile(join(folder, path)).catch(() => undefined),
      hasProgram: () => true,
      preparation: '',
    };
    return await use(async (commit) => {
      const run = startTrials(runner, policy, checksMinutes);
      const prove = await prover.prepareProof({ ...runner, ...commit, policy, deadline: Number.POSITIVE_INFINITY });
      const tried = await tryTwice(run, commit.head, 'the change');
      const lacking = tried.state === 'failed' ? await listUnrunnable(policy, checkedOut) : [];
      const own = lacking.length > 0 ? { state: 'unrun' as const, log: lacking.join('\n') } : tried;
      const trial = own.state === 'passed' ? await prove(own.jobs) : own.state === 'failed' ? 'failed' : 'not run';
      if (signal.aborted) throw new UserError('Stopped before every commit was checked, so there is no result.');
      const word = typeof trial === 'object' ? nameProof(trial) : trial;
      console.error(printable(`${shortSha(commit.head)} ${word.padEnd(20)} ${oneLine(commit.subject, 80)}`));
      if (own.state !== 'passed')
        console.error(indent(printable(own.log.split('\n').slice(-4).join('\n')), '        '));
      return trial;
    });
  } finally {
    await sandbox?.close();
    removeScratch(scratch);
  }
}
