import assert from 'node:assert/strict';
import { test } from 'node:test';
import { email } from '../src/email.mjs';
import { ledgerRow } from '../src/ledger.mjs';
import { receipt } from '../src/receipt.mjs';

const order = { id: 'A1', lines: [{ cents: 1000, quantity: 2 }], discountPercent: 10 };

test('the three renderers agree on the total', () => {
  assert.match(receipt(order), /total: 27\.54$/);
  assert.equal(email(order), 'Order A1 comes to 27.54. You saved 2.00.');
  assert.equal(ledgerRow(order), 'A1;1800;495;459;2754');
});
