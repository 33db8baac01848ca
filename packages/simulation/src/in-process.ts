/** Our action without a process of its own, which saves most of a job's time. It is this checkout's code, whatever is installed. */

import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { runAction } from '@open-autonomy/action/run';
import type { Toolkit } from '@open-autonomy/action/toolkit';
import type { InProcessAction } from '@open-autonomy/github-simulator';
import { withDirectGit } from './direct-services.ts';

type Env = Record<string, string>;

function readContext(env: Env): Toolkit['context'] {
  const github = (name: string): string => env[`GITHUB_${name}`] ?? '';
  const [owner = '', repo = ''] = github('REPOSITORY').split('/');
  return {
    eventName: github('EVENT_NAME'),
    payload: JSON.parse(readFileSync(github('EVENT_PATH'), 'utf8')),
    ref: github('REF'),
    actor: github('ACTOR'),
    repo: { owner, repo },
    runId: Number(github('RUN_ID')),
    runAttempt: Number(github('RUN_ATTEMPT')),
    serverUrl: github('SERVER_URL'),
    apiUrl: github('API_URL'),
  };
}

async function requestIdToken(env: Env, audience = ''): Promise<string> {
  const response = await fetch(`${env.ACTIONS_ID_TOKEN_REQUEST_URL}&audience=${encodeURIComponent(audience)}`, {
    headers: { authorization: `Bearer ${env.ACTIONS_ID_TOKEN_REQUEST_TOKEN}` },
  });
  if (!response.ok) throw new Error(`Failed to get ID Token: ${response.status}`);
  return ((await response.json()) as { value: string }).value;
}

export const inProcessAction: InProcessAction = ({ env, signal, onLine, git }) =>
  new Promise((exit, fail) => {
    let code = 0;
    // A process dies of the signal, unless it has asked to hear of it. The job's token ends with the job.
    const die = (): void => exit(130);
    signal.addEventListener('abort', die);
    const kit: Toolkit = {
      env,
      context: readContext(env),
      getInput: (name) => env[`INPUT_${name.toUpperCase()}`]?.trim() ?? '',
      getIDToken: (audience) => requestIdToken(env, audience),
      info: (text) => text.split('\n').forEach(onLine),
      setSecret: (secret) => onLine(`::add-mask::${secret}`),
      setOutput(name, value) {
        const end = randomUUID();
        appendFileSync(env.GITHUB_OUTPUT ?? '', `${name}<<${end}\n${value}\n${end}\n`);
      },
      setFailed(message) {
        code = 1;
        onLine(`::error::${message}`);
      },
      writeSummary: async (markdown) => appendFileSync(env.GITHUB_STEP_SUMMARY ?? '', `${markdown}\n`),
      awaitCancellation() {
        signal.removeEventListener('abort', die);
        return signal;
      },
    };
    runAction(kit, (services) => withDirectGit(services, git)).then(() => exit(code), fail);
  });
