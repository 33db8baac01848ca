import { formatPatch, structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inButtonWords, toCommand } from '../src/buttons.ts';
import { renderDiff } from '../src/diff/files.ts';
import { readHunks } from '../src/diff/lines.ts';

const textOf = ({ tokens }) => tokens.map(({ text }) => text).join('');
const linesOf = (hunks, side) => hunks.flatMap(({ blocks }) => blocks.flatMap((block) => block[side]));

test('colours and marks never change a line, nor its number', () => {
  const word = fc.constantFrom(
    'const',
    ' ',
    '"a',
    '/*',
    '*/',
    '`',
    '--',
    '++',
    '@@ ',
    '\\',
    '<b>',
    '\t',
    'é',
    '😀',
    'x',
  );
  const file = fc.array(
    fc.array(word, { maxLength: 6 }).map((words) => words.join('')),
    { maxLength: 25 },
  );
  const holds = fc.property(file, file, fc.constantFrom('', '\n'), (before, after, end) => {
    const patch = formatPatch(structuredPatch('a', 'b', `${before.join('\n')}\n`, after.join('\n') + end));
    const hunks = readHunks('a.js', patch);
    for (const line of linesOf(hunks, 'before')) expect(textOf(line)).toBe(before[line.before - 1] ?? '');
    for (const line of linesOf(hunks, 'after')) expect(textOf(line)).toBe(after[line.after - 1] ?? '');
  });
  fc.assert(holds, { seed: 28, numRuns: 200 });
});

test('a line ending is shown only where it changes', () => {
  const texts = (patch) => linesOf(readHunks('a.txt', patch), 'after').map(textOf);
  expect(texts('@@ -1,2 +1,2 @@\n a\r\n-b\r\n+c\r\n')).toEqual(['a', 'c']);
  expect(texts('@@ -1 +1 @@\n-a\n+a\r\n')).toEqual(['a\\r']);
});

test('a character that cannot be seen is spelt out, and an emoji stays whole', () => {
  const [line] = linesOf(readHunks('a.txt', '@@ -0,0 +1 @@\n+ze\u200bro 👩\u200d💻\n'), 'after');
  expect(textOf(line)).toBe('ze\\u{200b}ro 👩\u200d💻');
});

test('the unchanged lines that are wanted are added, each once and with both its numbers', () => {
  const file = fc.array(fc.constantFrom('a', 'b', 'c', ''), { maxLength: 30 });
  const holds = fc.property(file, file, fc.nat(3), fc.integer({ min: 1, max: 3 }), (before, after, around, each) => {
    const [old, text] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''));
    const patch = formatPatch(structuredPatch('a', 'b', old, text, '', '', { context: around }));
    const isWanted = (line) => line % each === 0;
    const hunks = readHunks('a.txt', patch, { text, isWanted });
    const numbers = linesOf(hunks, 'after').map((line) => line.after);
    expect(numbers).toEqual([...new Set(numbers)].sort((one, other) => one - other));
    expect(numbers).toEqual(expect.arrayContaining(after.map((_, at) => at + 1).filter(isWanted)));
    for (const line of linesOf(hunks, 'before')) expect(textOf(line)).toBe(before[line.before - 1]);
    for (const line of linesOf(hunks, 'after')) expect(textOf(line)).toBe(after[line.after - 1]);
  });
  fc.assert(holds, { seed: 28, numRuns: 300 });
});

test('a finding outside the hunks stands at its line', () => {
  const text = Array.from({ length: 60 }, (_, at) => `row${at + 1}\n`).join('');
  const patch = formatPatch(structuredPatch('a', 'b', text.replace('row1\n', ''), text));
  const notes = [{ path: 'a', start: 50, end: 50, tone: 'wait', title: 'Reviewer', text: 'Here', isFinding: true }];
  const view = { id: 'a', maxLines: 99, notes, texts: new Map([['a', text]]) };
  expect(String(renderDiff([{ path: 'a', lines: 1, patch }], view))).toMatch(
    /41 unchanged.*row47.*row50.*Here.*row51/s,
  );
});

test('what git says beside the lines is shown, and a note whose line is not is still there', () => {
  const patch = 'diff --git a/run b/run\nold mode 100644\nnew mode 100755\n';
  const notes = [{ path: 'run', start: 40, end: 40, tone: 'wait', title: 'Reviewer', text: 'Far <away>' }];
  const page = String(renderDiff([{ path: 'run', lines: 0, patch }], { id: 'a', maxLines: 10, notes }));
  expect(page).toMatch(/now executable.*Far &lt;away&gt;/s);
});

test('advice names a button, and words are never an operand', () => {
  expect(inButtonWords('Comment `/agent retry --reset`, or run `open-autonomy agent 7 dev`.', 'dev')).toBe(
    'Press **Try again with new attempts**, or press **Start the developer**.',
  );
  expect(inButtonWords('Or comment `/agent dev` with what to change.', 'dev', true)).toBe(
    'Or press **Ask for changes** after writing what to change.',
  );
  expect(toCommand('pause', 'repo is slow')).toBe('pause\n\nrepo is slow');
  expect(() => toCommand('remember x', '')).toThrow('no button');
});
