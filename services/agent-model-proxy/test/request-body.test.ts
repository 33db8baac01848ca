import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RequestBody } from '../src/forward/request-body.ts';
import { CLAUDE, sqlite, startWorld } from './support/world.ts';

const SEEDED = { seed: 20261210, numRuns: 500 };
const text = fc.string({ unit: fc.constantFrom('"', '\\', ':', ' ', '}', 'a', 'é', '→', '😀', '\n'), maxLength: 6 });
const request = fc.dictionary(
  text,
  fc.oneof(text, fc.integer(), fc.array(fc.dictionary(text, text), { maxLength: 2 })),
);
function received(written) {
  const bytes = Buffer.from(written);
  return new RequestBody([bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)]);
}
const sent = (written, changes) => Buffer.concat(received(written).edited(() => changes)).toString();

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

test('a request that needs no change is sent byte for byte', () => {
  const written = '{ "model": "m", "seed": 12345678901234567890, "text": "é \\"quoted\\": →" }';
  expect(sent(written, { model: 'm' })).toBe(written);
});

test('the outline lacks long prose, and nothing that is under another key', () => {
  const PROSE = ['messages', 'content', 'text'];
  const ascii = fc.string({ unit: fc.constantFrom(...'"\\:{}[] a'), maxLength: 6 });
  const key = fc.constantFrom(...PROSE, 'tools', 'source');
  const { fields } = fc.letrec((tie) => ({
    fields: fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    value: fc.oneof(
      { maxDepth: 4 },
      ascii,
      ascii.map((end) => 'x'.repeat(300) + end),
      fc.array(tie('value'), { maxLength: 3 }),
      tie('fields'),
    ),
  }));
  function withoutProse(value) {
    if (typeof value === 'string') return value.length < 300 ? value : '';
    if (Array.isArray(value)) return value.map(withoutProse);
    return Object.fromEntries(
      Object.entries(value).map(([name, child]) => [name, PROSE.includes(name) ? withoutProse(child) : child]),
    );
  }
  const property = fc.property(fields, fc.nat(2), (json, indent) => {
    const written = JSON.stringify(json, undefined, indent);
    expect(received(written).outline).toEqual(withoutProse(json));
    expect(sent(written, {})).toBe(written);
  });
  fc.assert(property, SEEDED);
});

test.each([1000, 3_000_000])('a request of %i bytes keeps its own text while others arrive', (size) => {
  const [first, second] = ['a', 'b'].map((letter) => ({ system: letter.repeat(size), cap: 2 }));
  const body = received(JSON.stringify(first));
  received(JSON.stringify(second));
  expect(JSON.parse(Buffer.concat(body.edited(() => ({ cap: 1 }))).toString())).toEqual({ ...first, cap: 1 });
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
