import { expect, test } from 'vitest';
import { statusesOf, times } from '../support/floods.ts';
import { CLAUDE, startWorld } from '../support/world.ts';

const MINUTE = 60_000;
const refusal = (status, code) => ({ status, json: { error: { code } } });

export function identity(newDatabase) {
  test('admit opens a budget, work spends it long after the OIDC token has expired, and apply closes it', async () => {
    const { openAndRedeem, asWorkflow, clock } = await startWorld(newDatabase);
    const run = await openAndRedeem({ run_id: '77' });
    clock.time += 12 * MINUTE;
    expect((await run.messages()).status).toBe(200);

    const close = () => asWorkflow('runs/close', { run_id: '77', run_attempt: 1 });
    expect((await close()).json).toEqual({ consumed_usd_cents: 1, requests: 1, exhausted: false });
    expect((await close()).json.requests).toBe(1);
    expect(await run.messages()).toMatchObject(refusal(401, 'run_closed'));
    expect(await run.call('messages/count_tokens', { model: CLAUDE })).toMatchObject(refusal(401, 'run_closed'));
  });

  test('a ticket buys one token, is no token itself, and expires', async () => {
    const { open, redeem, clock, asWorkflow } = await startWorld(newDatabase);
    const [first, late] = await times(2, async () => (await open()).json.ticket);

    expect(await asWorkflow('messages', {}, first)).toMatchObject(refusal(401, 'token_missing'));
    const replies = await times(10, () => redeem(first));
    expect(replies.filter(({ status }) => status === 200)).toHaveLength(1);
    expect(statusesOf(replies)).toEqual([200, 409]);
    expect(await redeem('oa_ticket_unknown')).toMatchObject(refusal(401, 'ticket_unknown'));
    clock.time += 30 * MINUTE;
    expect(await redeem(late)).toMatchObject(refusal(401, 'run_expired'));
  });

  test('a run that is never closed expires', async () => {
    const { openAndRedeem, clock } = await startWorld(newDatabase);
    const run = await openAndRedeem({}, { lifetime_minutes: 45 });
    clock.time += 45 * MINUTE - 1;
    expect((await run.messages()).status).toBe(200);
    clock.time += 1;
    expect(await run.messages()).toMatchObject(refusal(401, 'run_expired'));
  });

  test('each attempt has one budget, and the daily total counts them all', async () => {
    const { open, openAndRedeem, provider } = await startWorld(newDatabase, { MAX_REPOSITORY_DAILY_USD_CENTS: '4' });
    const first = await openAndRedeem({ run_id: '77' });
    expect(await open({ run_id: '77' })).toMatchObject(refusal(409, 'run_exists'));
    const second = await openAndRedeem({ run_id: '77', run_attempt: '2' });

    expect(second.token).not.toBe(first.token);
    for (const run of [first, second]) expect((await run.messages({ max_tokens: 1200 })).status).toBe(200);
    expect((await second.messages({ max_tokens: 1200 })).json.error.message).toContain("repository's daily budget");
    expect(provider.calls).toHaveLength(2);
  });

  test('an OIDC token cannot be used again for something else, even after a restart', async () => {
    const { open, issuer, asWorkflow, close, startInstance } = await startWorld(newDatabase);
    const token = await issuer.token({ run_id: '77' });
    expect((await open(token)).status).toBe(200);
    expect((await open(token)).status).toBe(409);
    await close();

    const { url } = await startInstance();
    const replayed = await asWorkflow('runs/close', { run_id: '77', run_attempt: 1 }, token, url);
    expect(replayed).toMatchObject(refusal(401, 'oidc_replayed'));
  });

  test("a repository cannot close another's run, nor spend from an earlier owner's account", async () => {
    const { open, asWorkflow } = await startWorld(newDatabase, { MODEL_PROXY_TRUST: 'acme@11, acme@12' });
    await open({ run_id: '77' });

    const other = { repository: 'acme/other', repository_id: '23' };
    expect(await asWorkflow('runs/close', { run_id: '77', run_attempt: 1 }, other)).toMatchObject({ status: 404 });
    expect(await open({ repository_owner_id: '12', repository_id: '24' })).toMatchObject(refusal(403, 'account_taken'));
  });

  test("the operator's caps and model list bound what a workflow asks for", async () => {
    const { open, openAndRedeem, clock } = await startWorld(newDatabase, {
      MAX_RUN_USD_CENTS: '30',
      MAX_RUN_REQUESTS: '4',
      MAX_RUN_MINUTES: '10',
      MODEL_PROXY_MODELS: 'claude-*',
    });
    expect(await open()).toMatchObject(refusal(403, 'model_not_allowed'));
    const run = await openAndRedeem({}, { models: [CLAUDE] });

    expect(await run.view()).toMatchObject({
      max_usd_cents: 30,
      max_requests: 4,
      expires_at: new Date(clock.time + 10 * MINUTE).toISOString(),
    });
    expect(await run.chat()).toMatchObject(refusal(403, 'model_not_allowed'));
  });
}
