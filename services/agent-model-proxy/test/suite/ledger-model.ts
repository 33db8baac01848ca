import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { getAccount, transfer } from '../../src/ledger/accounts.ts';
import { audit } from '../../src/ledger/audit.ts';
import { CallLedger } from '../../src/ledger/calls.ts';
import { bookLostCalls } from '../../src/ledger/recovery.ts';
import { Runs } from '../../src/ledger/runs.ts';
import { openStore } from '../../src/store/open.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];
const [RUN_CAP, RUN_REQUESTS] = [5000, 7];
const CAPS = { daily: 9000, repositoryDaily: 6500, enforceBalance: true, ticketLifetime: HOUR };

const step = (kind, weight, fields = {}) => ({ weight, arbitrary: fc.record({ kind: fc.constant(kind), ...fields }) });
const upTo = (max) => fc.noBias(fc.integer({ min: 0, max }));
const STEP = fc.oneof(
  step('reserve', 8, { calls: fc.array(fc.tuple(upTo(3), upTo(2500)), { minLength: 1, maxLength: 4 }) }),
  step('settle', 7, { calls: fc.array(fc.tuple(upTo(5), upTo(100)), { minLength: 1, maxLength: 3 }) }),
  step('transfer', 3, { how: fc.constantFrom('fund', 'grant', 'refund'), account: upTo(1), amount: upTo(4000) }),
  step('midnight', 2, { offset: fc.constantFrom(-1, 0) }),
  step('revoke', 1, { run: upTo(3) }),
  step('crash', 1),
);

/** Drives the real ledger, and keeps a list of calls beside it from which every total is summed afresh. */
async function play(store, clock, prefix, steps, seen) {
  const now = () => clock.time;
  const today = () => Math.floor(clock.time / DAY);
  const runs = new Runs(store, CAPS, now);
  const funded = new Map([0, 1].map((index) => [`${prefix}/${index}`, 0]));
  const names = [...funded.keys()];
  const calls = [];
  const ended = new Set();
  let ledger = new CallLedger(store, CAPS, now);
  let keys = 0;

  const sum = (fits) => calls.filter(fits).reduce((total, call) => total + (call.cost ?? call.hold.amount), 0);
  const free = (name) => funded.get(name) - sum((call) => call.account === name);
  const room = ({ id, account }) =>
    Math.min(
      RUN_CAP - sum((call) => call.run === id),
      CAPS.repositoryDaily - sum((call) => call.day === today() && call.account === account),
      CAPS.daily - sum((call) => call.day === today()),
      free(account),
    );
  const terms = { models: ['m'], maxSpend: RUN_CAP, maxRequests: RUN_REQUESTS, lifetime: 400 * DAY };
  const open = [];
  for (const index of [0, 1, 0, 1]) open.push((await runs.mint({ ...terms, account: names[index] })).run);

  const actions = {
    async reserve(asked) {
      const answers = await Promise.all(
        asked.calls.map(([run, amount]) => {
          const quote = { cost: () => amount, wantedTokens: 1, leastTokens: 1 };
          return ledger.reserve({ runId: open[run].id, quote, deadline: clock.time + 400 * DAY });
        }),
      );
      for (const [index, { outcome, hold }] of answers.entries()) {
        const [run, amount] = [open[asked.calls[index][0]], asked.calls[index][1]];
        const mayCall = !ended.has(run.id) && calls.filter((call) => call.run === run.id).length < RUN_REQUESTS;
        expect(outcome === 'reserved').toBe(mayCall && amount <= room(run));
        if (hold) calls.push({ hold, run: run.id, account: run.account, day: today() });
        seen.add(outcome);
      }
    },
    async settle(asked) {
      const settling = asked.calls.map(async ([age, percent]) => {
        const call = calls.at(-1 - age);
        if (!call) return;
        const [isFirst, cost] = [call.cost === undefined, Math.floor((call.hold.amount * percent) / 100)];
        call.cost ??= cost;
        seen.add(isFirst ? (call.day < today() ? 'settled after midnight' : 'settled') : 'settled again');
        expect(await ledger.settle({ hold: call.hold, cost, detail: 'exact' })).toBe(isFirst);
      });
      await Promise.all(settling);
    },
    async transfer({ how, account, amount }) {
      const from = how === 'fund' ? undefined : names[account];
      const to = how === 'refund' ? undefined : names[1 - account];
      const asked = { kind: how, key: `${prefix} ${keys++}`, from, to, amount };
      const move = () => store.transaction((sql) => transfer(sql, asked, clock.time));
      if (from && amount > free(from)) return expect(move()).rejects.toMatchObject({ code: 'insufficient_balance' });
      expect([await move(), await move()]).toEqual([true, false]);
      if (from) funded.set(from, funded.get(from) - amount);
      if (to) funded.set(to, funded.get(to) + amount);
    },
    midnight({ offset }) {
      clock.time = (today() + 1) * DAY + offset;
    },
    async revoke({ run }) {
      ended.add((await runs.end(open[run].id, 'revoked')).id);
    },
    async crash() {
      const lost = calls.filter((call) => call.cost === undefined);
      ledger = new CallLedger(store, CAPS, now);
      clock.time += HOUR;
      expect(await bookLostCalls(store, ledger, clock.time)).toBe(lost.length);
      for (const call of lost) call.cost = call.hold.amount;
      if (lost.length > 0) seen.add('lost');
    },
  };

  for (const account of [0, 1]) await actions.transfer({ how: 'fund', account, amount: 8000 });
  for (const each of [...steps, { kind: 'crash' }]) await actions[each.kind](each);
  for (const name of names) {
    const spent = sum((call) => call.account === name);
    expect(await getAccount(store, name)).toMatchObject({ funded: funded.get(name), spent, held: 0 });
  }
  for (const { id } of open) expect((await runs.get(id)).spent).toBe(sum((call) => call.run === id));
}

export function ledgerModel(newDatabase) {
  test('a call is reserved exactly when it fits under every cap, and is booked once', async () => {
    const store = await openStore(await newDatabase(), () => {});
    onTestFinished(() => store.close());
    const clock = { time: Date.parse('2026-12-30T22:30:00Z') };
    const seen = new Set();
    let histories = 0;

    const property = fc.asyncProperty(fc.array(STEP, { minLength: 20, maxLength: 45 }), (steps) => {
      clock.time += 2 * DAY;
      return play(store, clock, `owner${histories++}`, steps, seen);
    });
    await fc.assert(property, { seed: 20261210, numRuns: 40, endOnFailure: true });

    expect(await audit(store)).toMatchObject({ balanced: true, reserved_usd_micros: 0 });
    expect(seen).toEqual(
      new Set(['reserved', 'crowded', 'refused', 'settled', 'settled after midnight', 'settled again', 'lost']),
    );
  });
}
