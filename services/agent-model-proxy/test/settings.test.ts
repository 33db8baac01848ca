import { expect, test } from 'vitest';
import { readSettings } from '../src/index.ts';

test.each([
  ['MAX_DAILY_USD', 'MAX_DAILY_USD_CENTS'],
  ['max_run_usd_cents', 'MAX_RUN_USD_CENTS'],
  ['MAX_RUN_SECONDS', 'MAX_RUN_'],
  ['ENFORCE_BALANCE', 'ENFORCE_ACCOUNT_BALANCE'],
  ['MODEL_PROXY_MODEL', 'MODEL_PROXY_MODELS'],
])('%s is refused, since it would limit nothing', (name, meant) => {
  expect(() => readSettings({ [name]: '5' })).toThrow(`Nothing reads the variable ${name}. Did you mean ${meant}`);
});

test("other programs' variables are left alone", () => {
  const others = {
    MAX_THINKING_TOKENS: '5',
    HOSTNAME: 'a',
    MAX_JOBS: '2',
    MODEL_PROXY_TOKEN: 'a',
    TIMEOUT_SECONDS: '1',
  };
  expect(readSettings(others)).toEqual(readSettings({}));
});
