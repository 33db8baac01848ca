import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createApp } from '../src/app.mjs';

const request = { method: 'GET', url: '/notes', authorization: 'Bearer key' };

test('lists what was added', () => {
  const app = createApp('key');
  app({ ...request, method: 'POST', body: 'Buy milk' });
  assert.deepEqual(app(request), [200, ['Buy milk']]);
});

test('refuses a wrong key', () => {
  assert.equal(createApp('other')(request)[0], 401);
});
