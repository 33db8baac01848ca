import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import {
  contentHash,
  DiagnosticError,
  isMapping,
  loadProfile,
  parseDataFile,
  resolvePolicy,
  toYaml,
} from '../src/index.ts';
import { cronFault } from '../src/profile/cron.ts';
import { IR, profileWith, write } from './folders.ts';

const seed = 20261225;

const pieces = `a Z e E 0 1 10 0x 0o . - + _ : # , [ ] { } & * ! | > ' " % @ \` ? ~ = << $ ( / \\ --- ... no ON y null
  true .inf .NaN 2001-01-01 12:30 é “ 😀`.split(/\s+/);
const text = fc.string({ unit: fc.constantFrom(...pieces, ' ', ' ', '\u00A0', '\n', '\t', '\r'), maxLength: 6 });
const key = fc.oneof(
  fc.constantFrom('jobs', 'steps', 'with', 'runs-on'),
  text.filter((word) => word !== '<<'),
);
const { mapping } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, text, text, fc.integer(), fc.constantFrom(0, 1.5, true, false, null)),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(tie('mapping'), { maxLength: 2 }),
    tie('mapping'),
  ),
  mapping: fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 3, noNullPrototype: true }),
}));

test.each(['1.2', '1.1'] as const)('in YAML %s, toYaml keeps whatever `yaml` itself keeps', (version) => {
  // A workflow's own `on` is left bare, so the data stands one level down.
  const readsBack = (data) => {
    fc.pre(isDeepStrictEqual(parse(stringify({ data })), { data }));
    expect(parse(toYaml({ data }), { version })).toEqual({ data });
  };
  fc.assert(fc.property(mapping, readsBack), { seed, numRuns: 500 });
  fc.assert(fc.property(text, readsBack), { seed, numRuns: 2000 });
});

test('our own reader finds no fault in what toYaml writes', () => {
  const property = fc.property(mapping, (data) => {
    expect(parseDataFile('autonomy.yml', toYaml(data)).diagnostics).toEqual([]);
  });
  fc.assert(property, { seed, numRuns: 300 });
});

test('a hash ignores CRLF in text, and in nothing else', () => {
  fc.assert(
    fc.property(fc.array(fc.string(), { minLength: 2 }), (lines) => {
      expect(contentHash(lines.join('\r\n'))).toBe(contentHash(lines.join('\n')));
      expect(contentHash(`\0${lines.join('\r\n')}`)).not.toBe(contentHash(`\0${lines.join('\n')}`));
    }),
    { seed },
  );
});

test('a cron line is accepted exactly when each number is in its range', () => {
  const number = (max) => fc.integer({ min: 0, max });
  fc.assert(
    fc.property(number(65), number(26), number(28), number(14), number(8), (minute, hour, day, month, weekday) => {
      const isValid = minute < 60 && hour < 24 && day > 0 && month > 0 && month < 13 && weekday < 7;
      expect(cronFault([minute, hour, day, month, weekday].join(' '), true) === undefined).toBe(isValid);
    }),
    { seed, numRuns: 500 },
  );
});

test('of policy layers, the last that sets a key wins', () => {
  const setting = fc.option(fc.integer({ min: 1, max: 99 }));
  fc.assert(
    fc.property(fc.array(fc.record({ max_usd_cents: setting, max_requests: setting })), (budgets) => {
      const last = (name) => budgets.findLast((budget) => budget[name] !== null)?.[name];
      expect(resolvePolicy(...budgets.map((budget) => ({ budget }))).budget).toEqual({
        max_usd_cents: last('max_usd_cents'),
        max_split_usd_cents: 2000,
        max_requests: last('max_requests') ?? 200,
        max_daily_usd_cents: 2000,
        agents: {},
      });
    }),
    { seed },
  );
});

const FULL = `${IR}    timeout: 5
    result: { schema: open-autonomy.review.v1 }
  planner:
    behavior: reviewer
    capabilities: [agent:launch@developer]
    execution: { workspace: isolated }
    triggers:
      - { cron: "7 * * * *" }
      - { event: issues, config: { types: [opened] }, params: { REF: subject.ref } }
documents: { roles: { vision: skills/reviewer/SKILL.md } }
resources: [skills]
policy:
  maxConcurrent: 2
  box:
    budget: { agents: { planner: { max_requests: 1 } } }
    model: { mcp_servers: { docs: { command: serve } }, agents: { planner: { name: small } } }
    gh-actions: { acts_directly: [planner], runs_on: { work: [big] }, setup_steps: [{ run: make }] }
`;

function pathsIn(value, path = []) {
  if (!isMapping(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => [[...path, name], ...pathsIn(inner, [...path, name])]);
}

async function expectProfileOrDiagnostics(folder, ir) {
  const error = await loadProfile(write(folder, { 'ir.yml': ir })).then(
    () => undefined,
    (thrown) => thrown,
  );
  if (error === undefined) return;
  if (!(error instanceof DiagnosticError)) throw error;
  for (const { line, source } of error.diagnostics) expect(source).toBe(ir.split('\n')[line - 1].trimEnd());
}

test('any value anywhere gives a profile or diagnostics, never a crash', async () => {
  const folder = profileWith({ 'ir.yml': FULL });
  await loadProfile(folder);
  const value = fc.constantFrom(null, '', 'constructor', -1, true, [], [null], [[]], [{}], {}, { toString: 1 });
  const property = fc.asyncProperty(fc.constantFrom(...pathsIn(parse(FULL))), value, (path, wrong) => {
    const profile = parse(FULL);
    path.slice(0, -1).reduce((parent, name) => parent[name], profile)[path.at(-1)] = wrong;
    return expectProfileOrDiagnostics(folder, stringify(profile));
  });
  await fc.assert(property, { seed, numRuns: 250 });
});

test('any slip of the keyboard gives a profile or diagnostics, never a crash', async () => {
  const folder = profileWith();
  const typed = fc.constantFrom(...pieces, '', ' ', '\n', '\t');
  const property = fc.asyncProperty(fc.nat(FULL.length), fc.nat(3), typed, (at, lost, slip) =>
    expectProfileOrDiagnostics(folder, FULL.slice(0, at) + slip + FULL.slice(at + lost)),
  );
  await fc.assert(property, { seed, numRuns: 300 });
});
