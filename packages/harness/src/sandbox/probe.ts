import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { deadlineIn } from '../process/deadline.ts';
import { runProcess } from '../process/run-process.ts';
import { ISOLATION, showSystem } from './bubblewrap.ts';
import { listSystemFolders } from './system.ts';

const INSTALL = 'Install bubblewrap: `sudo apt-get install bubblewrap`, or `sudo dnf install bubblewrap`.';
const ALLOW =
  'On Ubuntu, allow user namespaces: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. In a container, allow them there.';
const OTHERWISE = 'Where a container or a virtual machine does its job, set `sandbox.enabled: false` in the policy.';
const TIMEOUT_MS = 20_000;

export type Probe = { kind: 'works'; program: string } | { kind: 'missing'; advice: string };

/** Finds bubblewrap, and tries it. */
export async function probeSandbox(path: string = process.env.PATH ?? ''): Promise<Probe> {
  const missing = (cause: string, fix: string): Probe => ({
    kind: 'missing',
    advice: `No sandbox can start here: ${cause}. ${fix} ${OTHERWISE}`,
  });
  if (process.platform !== 'linux') return missing('it needs Linux', `Use a Linux machine. ${INSTALL}`);
  const program = path
    .split(delimiter)
    .map((folder) => join(folder, 'bwrap'))
    .find((file) => isAbsolute(file) && existsSync(file));
  if (!program) return missing('bubblewrap is not installed', INSTALL);
  const args = [...ISOLATION, ...showSystem(listSystemFolders()), '/bin/sh', '-c', ':'];
  const { exitCode, output } = await runProcess(program, args, { cwd: '/', env: {}, signal: deadlineIn(TIMEOUT_MS) });
  return exitCode === 0
    ? { kind: 'works', program }
    : missing(output.trim() || 'bubblewrap failed', `${ALLOW} ${INSTALL}`);
}
