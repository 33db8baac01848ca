/** The `cli` and `shell` steps: a person at a terminal, in a fresh clone. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GIT_ENV } from '../bare-repository.ts';
import { excerpt, textFaults } from '../expect/rules.ts';
import type { TextRule } from '../file/expect-schema.ts';
import type { Address, Person } from '../stage/person.ts';

const SHOWN_OUTPUT = 2000;

export interface Terminal {
  exit_code?: number | undefined;
  output?: TextRule | undefined;
  push?: boolean | undefined;
}

/** Gives what did not go as the step says. */
export async function runProgram(
  person: Person,
  address: Address,
  [program = '', ...args]: string[],
  { exit_code: expected = 0, output: rule, push }: Terminal,
  beforePush: (clone: string) => void,
): Promise<string[]> {
  const cwd = await person.clone();
  const home = join(dirname(cwd), 'home');
  mkdirSync(home);
  const env = {
    ...GIT_ENV,
    ...person.gitEnv,
    HOME: home,
    GH_TOKEN: person.token,
    GH_REPO: address.repository,
    GITHUB_API_URL: address.apiUrl,
    GITHUB_SERVER_URL: address.serverUrl,
  };
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
    });
  }
  const [code] = await once(child, 'close');
  if (code !== expected) {
    return [
      `expected exit code ${expected}, found ${code} after ${excerpt(output.slice(-SHOWN_OUTPUT), SHOWN_OUTPUT)}`,
    ];
  }
  if (push) {
    beforePush(cwd);
    await person.commitAndPush(cwd, 'Commit what a command changed');
  }
  return textFaults(rule, output);
}
