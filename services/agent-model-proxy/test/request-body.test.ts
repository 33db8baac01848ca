import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRequest, withChanges } from '../src/forward/request-body.ts';
import { CLAUDE, sqlite, startWorld } from './support/world.ts';

const SEEDED = { seed: 20261210, numRuns: 500 };
const text = fc.string({ unit: fc.constantFrom('"', '\\', ':', ' ', '}', 'a', 'é', '→', '😀', '\n'), maxLength: 6 });
const request = fc.dictionary(
  text,
  fc.oneof(text, fc.integer(), fc.array(fc.dictionary(text, text), { maxLength: 2 })),
);
const sent = (written, changes) => withChanges(parseRequest(Buffer.from(written)).json, changes).toString();

test('the provider gets the request with its changes, and nothing else differs', () => {
  const changes = fc.record({ cap: fc.option(fc.nat(2), { nil: undefined }), added: text }, { requiredKeys: [] });
  const property = fc.property(request, changes, fc.nat(2), (fields, changed, indent) => {
    const json = { cap: 1, ...fields };
    const expected = JSON.parse(JSON.stringify({ ...json, ...changed }));
    expect(JSON.parse(sent(`${JSON.stringify(json, undefined, indent)}\r\n`, changed))).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});

test('a repeated key never reaches the provider, however it is spelled and whatever surrounds it', () => {
  const spelling = fc.constantFrom('"n":', '"\\u006e":', '"n" \n:');
  const property = fc.property(request, spelling, fc.boolean(), (fields, key, isNested) => {
    const repeated = `{${key}"unseen","rest":${JSON.stringify(fields)},"n":1}`;
    expect(sent(isNested ? `{"list":[${repeated}]}` : repeated, {})).not.toContain('unseen');
  });
  fc.assert(property, SEEDED);
});

test('a malformed request is refused with its cause, and costs nothing', async () => {
  const { mint, provider } = await startWorld(sqlite, { MAX_BODY_BYTES: '100000' });
  const run = await mint();
  const withModel = (rest) => `{"model":"${CLAUDE}",${rest}}`;
  for (const [body, status, cause] of [
    ['{"model":', 400, 'JSON object'],
    [withModel(`"system":"${'x'.repeat(300)}`), 400, 'JSON object'],
    ['[]', 400, 'JSON object'],
    [Buffer.from(withModel('"system":"é"'), 'latin1'), 400, 'UTF-8'],
    ['{}', 400, 'model'],
    [withModel('"max_tokens":-1'), 400, 'max_tokens'],
    [withModel('"max_tokens":"9"'), 400, 'max_tokens'],
    [withModel('"messages":[null]'), 400, 'messages[0]'],
    [withModel(`"metadata":${'['.repeat(20_000)}${']'.repeat(20_000)}`), 400, 'nested'],
    [withModel(`"system":"${'x'.repeat(100_000)}"`), 413, 'MAX_BODY_BYTES'],
  ]) {
    const reply = await run.call('messages', body);
    expect([reply.status, reply.json.error.message]).toEqual([status, expect.stringContaining(cause)]);
  }
  expect(provider.calls).toEqual([]);
  expect((await run.view()).requests).toBe(0);
});
