import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseDataFile } from '../src/index.ts';
import { toYaml } from '../src/yaml-writer.ts';

const PIECES = [
  ...'\n\t :#-?\'"[]{},&*!|>%@`$\\~=.',
  ': ',
  ' #',
  '\r',
  'no',
  'On',
  'null',
  'e3',
  'inf',
  'NaN',
  '(',
  '/',
  '12',
  'word',
  '“',
  '\u00a0',
  '<<',
  '---',
  'long '.repeat(20),
];
const text = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 7 }).map((pieces) => pieces.join('')),
  fc.string({ unit: 'grapheme' }).filter((one) => !one.includes('\ufffd')),
);
const key = text.filter((name) => name !== 'on' && name !== '<<' && name.length < 200);
const { mapping } = fc.letrec((tie) => ({
  mapping: fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    text,
    fc.constantFrom(null, true, 0, -7, 1.5),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('mapping'),
  ),
}));

test('any data reads back as it was, in both versions of YAML and in our own reader', () => {
  fc.assert(
    fc.property(mapping, (data) => {
      const written = toYaml(data);
      expect(parse(written)).toEqual(data);
      expect(parse(written, { version: '1.1' })).toEqual(data);
      expect(parseDataFile('a.yml', written).data).toEqual(data);
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 500) },
  );
});

test('long text is folded', () => {
  const lines = toYaml({ jobs: { steps: [{ run: 'echo word '.repeat(100).trim() }] } }).split('\n');
  expect(lines.filter((line) => line.length > 200)).toEqual([]);
});
