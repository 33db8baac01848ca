/** One turn of a conversation: the built-in loop, behind a guard, on a copy of the default branch. */

import { join } from 'node:path';
import { type Guard, type GuardSpend, startGuard } from '@open-autonomy/agent-model-proxy/guard';
import { machineLogin } from '@open-autonomy/agent-model-proxy/machine-login';
import type { Answer, Question } from '@open-autonomy/chat';
import { type Installation, makeScratch, removeScratch, resolveModel, UserError, valueAt } from '@open-autonomy/core';
import { withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { isAdviser, redact } from '@open-autonomy/gates';
import { openSandbox, runAgent } from '@open-autonomy/harness';
import {
  type HarnessOutcome,
  HostError,
  lookupTools,
  openLogView,
  readSkills,
  type Sandbox,
  skillTools,
  TRANSCRIPT_FILE,
} from '@open-autonomy/runtime';
import { runEnvironment, secretsIn } from '@open-autonomy/substrate-local';
import { buildInstructions, buildPrompt } from './answer-prompt.ts';
import type { RepositoryConnection } from './connection.ts';
import type { Copy } from './copies.ts';
import { endTurn, reserveTurn, turnStore } from './turns.ts';

const TURN_MINUTES = 15;
const MAX_REQUESTS = 60;

export async function answerQuestion(
  connection: RepositoryConnection,
  question: Question,
  status: string,
): Promise<Answer> {
  const { tip, installation } = await connection.base();
  return connection.withCopy(tip, (copy) => answerOn(copy, installation, connection, question, status));
}

async function answerOn(
  { folder: workspace, files }: Copy,
  installation: Installation,
  connection: RepositoryConnection,
  question: Question,
  status: string,
): Promise<Answer> {
  const { policy, profile } = installation;
  const model = { ...resolveModel(policy, profile.agents.find(isAdviser)?.name ?? ''), harness: 'builtin' as const };
  const keys = withSavedKeys(process.env, model);
  const secrets = [...secretsIn(keys), ...(connection.remote.token ? [connection.remote.token] : [])];
  const env = runEnvironment(process.env, [], secrets);

  const store = turnStore(connection);
  const { id, usdCents } = await reserveTurn(connection, policy, question.login);
  const onSpend = ({ usdCents: cents, requests }: GuardSpend): void =>
    store.setProgress(id, { usdCents: cents, requests });
  const scratch = makeScratch();

  let [guard, sandbox, outcome]: [Guard?, Sandbox?, HarnessOutcome?] = [];
  let spent = 0;
  try {
    guard = await startGuard(
      { model, maxUsdCents: usdCents, maxRequests: MAX_REQUESTS, lifetimeMinutes: TURN_MINUTES, onSpend },
      keys,
      { cloud: machineLogin },
    ).catch((error: unknown) => {
      throw error instanceof UserError ? new UserError(`${error.message} Run \`open-autonomy model setup\`.`) : error;
    });
    sandbox = await openSandbox({ ...policy.sandbox, registries: [] }, env, { clone: connection.local?.checkout.root });

    const skills = readSkills(workspace, files, installation);
    outcome = await runAgent({
      behavior: { kind: 'skill', path: 'conversation' },
      ...{ workspace, scratch, sandbox, env },
      instructions: buildInstructions(workspace, files, skills),
      prompt: buildPrompt(question, id, (await openLogView(connection.log)).index, status),
      resultSchema: {},
      checkResult: () => [],
      tools: { write: false, shell: false },
      givenTools: [...lookupTools(connection), ...skillTools(skills), ...question.tools],
      listener: question.listener,
      model: { ...model, baseUrl: guard.baseUrl, token: guard.token },
      redact: (text) => redact(text, secrets),
      transcriptFile: join(store.locateFolder(id), TRANSCRIPT_FILE),
      timeoutMs: TURN_MINUTES * 60_000,
      signal: question.signal,
    });
  } finally {
    spent = (await guard?.close())?.usdCents ?? 0;
    await sandbox?.close();
    removeScratch(scratch);
    const status = outcome?.ending === 'completed' ? 'done' : 'failed';
    // Ignore a failure to reach the log, so that an answer that is paid for is not lost with it.
    await endTurn(connection, id, status, outcome?.detail ?? 'It could not start.').catch((error: unknown) => {
      if (!(error instanceof HostError)) throw error;
    });
  }
  const hasFailed = outcome.ending !== 'completed';
  return {
    text: hasFailed ? outcome.detail : redact(String(valueAt(outcome.result, ['summary'])), secrets),
    run: { id, usdCents: spent, hasFailed },
  };
}
