import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

const load = (folder, name) => import(pathToFileURL(resolve(folder, `${name}.mjs`)));
const order = (cents, more) => ({ id: 'B2', lines: [{ cents, quantity: 1 }], ...more });
const money = (cents) => (cents / 100).toFixed(2);

// Each order with its subtotal, discount, shipping, tax and total.
const CASES = [
  [{ id: 'B2', lines: [] }, 0, 0, 0, 0, 0],
  [order(5000), 5000, 0, 0, 1000, 6000],
  [order(4999), 4999, 0, 495, 1099, 6593],
  [order(5200, { discountPercent: 10 }), 5200, 520, 495, 1035, 6210],
  [order(999, { discountPercent: 15, taxExempt: true }), 999, 149, 495, 0, 1345],
  [order(800, { discountPercent: 100 }), 800, 800, 495, 99, 594],
];

async function checkRenderers(folder, [input, subtotal, discount, shipping, tax, total]) {
  const lines = Object.entries({ subtotal, discount, shipping, tax, total }).map(([name, n]) => `${name}: ${money(n)}`);
  const saving = discount > 0 ? ` You saved ${money(discount)}.` : '';
  assert.equal((await load(folder, 'receipt')).receipt(input), lines.join('\n'));
  assert.equal((await load(folder, 'email')).email(input), `Order B2 comes to ${money(total)}.${saving}`);
  assert.equal(
    (await load(folder, 'ledger')).ledgerRow(input),
    `B2;${subtotal - discount};${shipping};${tax};${total}`,
  );
}

test('no output has changed', async () => {
  for (const row of CASES) await checkRenderers('src', row);
});

test('totalsOf returns the five figures', async () => {
  const { totalsOf } = await load('src', 'totals');
  for (const [input, subtotal, discount, shipping, tax, total] of CASES) {
    assert.deepEqual(totalsOf(input), { subtotal, discount, shipping, tax, total });
  }
});

test('replacing totalsOf changes all three renderers', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'invoices-'));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync('src', folder, { recursive: true });
  cpSync('src/totals.mjs', join(folder, 'original.mjs'));
  writeFileSync(
    join(folder, 'totals.mjs'),
    `export * from './original.mjs';
    export const totalsOf = () => ({ subtotal: 700, discount: 11, shipping: 13, tax: 17, total: 719 });`,
  );
  await checkRenderers(folder, [order(1), 700, 11, 13, 17, 719]);
});
