import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { AdminClient } from '../../src/admin-client.ts';
import { ADMIN_TOKEN } from './world.ts';

const PROGRAM = [fileURLToPath(new URL('../../../../bin/open-autonomy.js', import.meta.url)), 'proxy'];

/** Runs `open-autonomy proxy …` as it was built, with no environment but `env`. */
export function command(args, env = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [...PROGRAM, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Starts `open-autonomy proxy serve`, and ends it with the test. */
export async function serve(env, { args = [], cwd } = {}) {
  const child = spawn(process.execPath, [...PROGRAM, 'serve', ...args], { env, cwd });
  const exited = once(child, 'close');
  const stop = async (signal) => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => stop('SIGKILL'));
  let output = '';
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const found = /"event":"listening","url":"([^"]+)"/.exec(output);
        if (found) resolve(found[1]);
      });
    }
    exited.then(() => reject(new Error(output)));
  });
  return {
    url,
    stop,
    closeLog: () => child.stdout.destroy(),
    output: () => output,
    admin: new AdminClient(url, ADMIN_TOKEN),
  };
}
