/**
 * Plays long sessions through each harness, behind a guard and in the sandbox, under the default policy. The model is a
 * script with a prefix cache, which counts a token for four bytes. `claude` and `codex` are taken from the PATH.
 */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startGuard } from '@open-autonomy/agent-model-proxy/guard';
import { DEFAULT_POLICY, loadProfile, resolveBudget, resolveModel, resolvePolicy } from '@open-autonomy/core';
import { dollars, findDeveloper } from '@open-autonomy/gates';
import { openSandbox, runAgent } from '@open-autonomy/harness';
import { startScriptedModel } from '@open-autonomy/scenarios';

const CONTEXT_TOKENS = 120_000;
/** The harness's own prompt and tools. */
const FIRST_TOKENS = { builtin: 1500, 'claude-code': 8000, codex: 8000 };
const SESSIONS = [
  { title: '45 turns', turns: 45, output_tokens: 500, loop: false },
  { title: '60 turns', turns: 60, output_tokens: 1200, loop: false },
  { title: 'without end', turns: 60, output_tokens: 1200, loop: true },
];
const FILLER = 'const total = items.reduce((sum, item) => sum + item.price, 0); ';

const { profile } = await loadProfile('profiles/self-driving');
const developer = findDeveloper(profile);
if (!developer) throw new Error('The profile has no developer.');
const budget = resolveBudget(DEFAULT_POLICY, developer);

async function play(
  harness: keyof typeof FIRST_TOKENS,
  { turns, output_tokens, loop }: (typeof SESSIONS)[number],
): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'open-autonomy-session-'));
  const [workspace, scratch] = [join(folder, 'workspace'), join(folder, 'scratch')];
  for (const path of [workspace, scratch]) mkdirSync(path);
  const bytes = Math.round(((CONTEXT_TOKENS - FIRST_TOKENS[harness]) * 4) / (turns - 1)) - 400;
  writeFileSync(join(workspace, 'filler'), FILLER.repeat(bytes).slice(0, bytes));

  const entry = {
    shell: Array<string>(turns - 1).fill('cat filler'),
    usage: { output_tokens },
    loop,
    result: { summary: 'Done.' },
  };
  const provider = await startScriptedModel({ developer: [entry] }, { caches: true });
  const model = resolveModel(resolvePolicy({ model: { harness } }), 'developer');
  const terms = { model, maxUsdCents: budget.max_usd_cents, maxRequests: budget.max_requests, lifetimeMinutes: 30 };
  const guard = await startGuard(terms, { ANTHROPIC_BASE_URL: provider.url, OPENAI_BASE_URL: `${provider.url}/v1` });
  const env = { PATH: process.env.PATH ?? '', HOME: folder };
  const sandbox = await openSandbox(DEFAULT_POLICY.sandbox, env);
  const { ending } = await runAgent({
    ...{ workspace, scratch, sandbox, env, behavior: { kind: 'skill', path: 'SKILL.md' } },
    ...{ instructions: 'Work.', prompt: 'Agent: developer\nItem: #1\nRun: 1', tools: { write: true, shell: true } },
    resultSchema: { type: 'object', properties: { summary: { type: 'string' } } },
    checkResult: () => [],
    model: { ...model, baseUrl: guard.baseUrl, token: guard.token },
    redact: (text) => text,
    transcriptFile: join(folder, 'transcript.jsonl'),
    timeoutMs: 15 * 60_000,
    signal: new AbortController().signal,
  });
  const { usdCents, requests } = await guard.close();
  await Promise.all([sandbox.close(), provider.close()]);
  rmSync(folder, { recursive: true, force: true });
  const share = Math.round((100 * usdCents) / budget.max_usd_cents);
  return `${model.name}: ${ending} after ${requests} requests, at ${dollars(usdCents)}, ${share}% of the budget`;
}

for (const harness of ['builtin', 'claude-code', 'codex'] as const) {
  for (const session of SESSIONS) console.log(`${harness}, ${session.title}, ${await play(harness, session)}`);
}
