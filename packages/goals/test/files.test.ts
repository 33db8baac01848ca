import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { computeFitness, findGaps, findRegressions, scopeBreach } from '../src/rules/fitness.ts';
import { EMPTY_GOALS, withGoal, withoutGoal, withWeight } from '../src/rules/goal-edits.ts';
import { parseGoals } from '../src/rules/goals-file.ts';
import { DEFAULT_PROGRAM, parseProgram } from '../src/rules/program-file.ts';

const GOALS = `# GOALS.md
## test-pass-rate
- **check:** \`make test\`
- **weight:** 10
All tests pass.
## code-complexity
- **check:** \`gocyclo -over 15 ./...\`
- **weight:** 6
No function exceeds cyclomatic complexity 15.
`;

const READ = [
  { id: 'test-pass-rate', check: 'make test', weight: 10, timeoutMinutes: 10, description: 'All tests pass.' },
  {
    id: 'code-complexity',
    check: 'gocyclo -over 15 ./...',
    weight: 6,
    timeoutMinutes: 10,
    description: 'No function exceeds cyclomatic complexity 15.',
  },
];

describe('GOALS.md', () => {
  test.each([
    ['as documented', GOALS],
    ['with a BOM and CRLF', `\ufeff${GOALS.replaceAll('\n', '\r\n')}`],
    ['with CR', GOALS.replaceAll('\n', '\r')],
    ['with blank lines and trailing spaces', GOALS.replaceAll('\n', '  \n\n')],
    ['in other letter case', GOALS.replaceAll('check:', 'Check:').replace('test-pass-rate', 'Test Pass Rate')],
    ['with the colon outside the bold', GOALS.replaceAll(':**', '**:')],
    ['without bold or bullets', GOALS.replaceAll('- **', '').replaceAll('**', '')],
    ['without backticks', GOALS.replaceAll('`', '')],
    ['with a goal commented out', `${GOALS}<!--\n## old\n- **check:** \`x\`\n- **weight:** 1\n-->\n`],
    ['with an example in a block', GOALS.replace('\n', '\n```\n## example\n- **check:** `x`\n```\n')],
  ])('reads the same %s', (_name, text) => {
    expect(parseGoals(text)).toEqual(READ);
  });

  test.each([
    [GOALS.replace('10', '1,5'), ':4: error: the weight "1,5" is not a whole number'],
    [GOALS.replace('- **weight:** 10\n', ''), ':2: error: "test-pass-rate" has no weight'],
    [GOALS.replace('All', '- timout: 60\n\nAll'), ':5: error: "timout" is not a field'],
    [GOALS.replace('check', 'chek'), ':3: error: "chek" is not a field'],
    [GOALS.replace('## code', '##code'), ':7: error: "test-pass-rate" has a second check'],
    [GOALS.replaceAll('## ', '### '), ':3: error: this check belongs to no goal'],
    [GOALS.replace('code-complexity', 'Test pass rate'), ':6: error: "test-pass-rate" is also the name on line 2'],
    [GOALS.replace('`make test`', '`make` then `make test`'), ':3: error: write the command alone'],
    [GOALS.replace('make test', 'grep “a b” c'), 'U+201C'],
    [GOALS.replace('`make test`', 'make\n  test'), 'run on to the next line'],
    [GOALS.replace('All', '```\nAll'), ':5: error: this code block is never closed'],
    [GOALS.replace('All', '<!-- All'), ':5: error: this comment is never closed'],
    [Buffer.from(GOALS, 'utf16le').toString(), 'Save it as UTF-8'],
  ])('names the fault %#', (text, message) => {
    expect(() => parseGoals(text)).toThrow(message);
  });

  test('is read or refused at once, whatever its prose holds', () => {
    expect(parseGoals(`${GOALS}\n${'*a_ \n'.repeat(10_000)}`)).toHaveLength(2);
    expect(() => parseGoals(`${GOALS}\n${'*a_ '.repeat(10_000)}`)).toThrow(':11: error: the line is longer');
  });

  test('edits keep the other lines and the line endings', () => {
    const saved = `\ufeff${GOALS.replaceAll('\n', '\r\n')}`;
    expect(withWeight(saved, 'Code Complexity', 9)).toBe(saved.replace('** 6', '** 9'));
    expect(withoutGoal(withGoal(saved, { ...READ[0], id: 'third' }), 'third')).toBe(saved);
    expect(() => withoutGoal(saved, 'nope')).toThrow('It has test-pass-rate, code-complexity.');
  });

  test('any command that is added reads back unchanged', () => {
    const line = fc.string({ minLength: 1 }).filter((text) => text.trim() === text);
    const check = fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => lines.join('\n'));
    fc.assert(
      fc.property(check, fc.constantFrom('a', '_a_', 'c#', 'größe', 'a_b'), (command, id) => {
        const goal = { id, check: command, weight: 3, timeoutMinutes: 2, description: 'Why.' };
        expect(parseGoals(withGoal(EMPTY_GOALS, goal))).toEqual([goal]);
      }),
      { seed: 8, numRuns: 300 },
    );
  });
});

describe('PROGRAM.md', () => {
  const PROGRAM = `# Program
## Objective
Keep it small.
## Mutable Scope
- \`src/**\`
- docs
## Immutable scope
- \`src/vendor\`
## Experiment unit
- **max files:** 2
## Validation commands
- \`sh lint.sh\`
## Stop conditions
- Max cycles: 4
`;

  test('is read, with defaults for what it leaves out', () => {
    expect(parseProgram(PROGRAM)).toEqual({
      ...DEFAULT_PROGRAM,
      mutable: ['src/**', 'docs'],
      immutable: ['src/vendor'],
      validation: ['sh lint.sh'],
      maxFiles: 2,
      maxCycles: 4,
      guidance: 'Objective: Keep it small.',
    });
  });

  test.each([
    [PROGRAM.replace('Immutable', 'Imutable'), '"Imutable scope" is not a section'],
    [PROGRAM.replace('## Immutable', '### Immutable'), 'start this heading with "## "'],
    [PROGRAM.replace('- `src/vendor`', 'src/vendor'), 'as a list item'],
    [PROGRAM.replace('- `src/vendor`', '- src/a, src/b'), 'one path or glob alone'],
    [PROGRAM.replace('- `src/vendor`', '`src/vendor`, `test/**`'), ':8: error'],
    [PROGRAM.replace('- `src/vendor`', '| Path |\n| --- |\n| `test/**` |'), ':8: error'],
    [PROGRAM.replace('- `src/vendor`', 'Do not change the tests in test/.'), ':8: error'],
    [PROGRAM.replace('Max cycles', 'cycles'), '"cycles" is not a limit'],
  ])('names the fault %#', (text, message) => {
    expect(() => parseProgram(text)).toThrow(message);
  });

  test.each([
    [['src/a.ts'], undefined],
    [['Makefile'], 'by which it is judged'],
    [['lint.sh'], 'by which it is judged'],
    [['goals.md'], 'by which it is judged'],
    [['src/vendor/x'], 'immutable scope'],
    [['README.md'], 'outside the mutable scope'],
    [['src/a', 'src/b', 'docs/c'], 'allows 2'],
  ])('bounds a change to %j', (paths, breach) => {
    const changes = paths.map((path) => ({ path, kind: 'modified', mode: 'file' }));
    expect(scopeBreach(parseProgram(PROGRAM), READ, changes)).toEqual(breach && expect.stringContaining(breach));
  });
});

test('the worst gap is the heaviest, and a goal that is no longer seen to pass has regressed', () => {
  const reading = (id, weight, state) => ({ id, weight, state, output: '' });
  const before = [
    reading('a', 2, 'failed'),
    reading('b', 5, 'failed'),
    reading('c', 2, 'passed'),
    reading('d', 1, 'passed'),
  ];
  expect(findGaps(before).map(({ id }) => id)).toEqual(['b', 'a']);
  expect(computeFitness(before)).toBe(30);
  expect(findRegressions(before, [reading('b', 5, 'passed'), reading('c', 2, 'broken')])).toEqual(['c', 'd']);
});
