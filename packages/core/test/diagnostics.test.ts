import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Diagnostic, DiagnosticError, loadProfile, renderAnnotations, renderText } from '../src/index.ts';
import { folderWith, IR, profileWith } from './folders.ts';

const CASES = join(import.meta.dirname, 'cases');

async function diagnose(folder: string): Promise<Diagnostic[]> {
  try {
    return (await loadProfile(folder)).warnings;
  } catch (error) {
    if (error instanceof DiagnosticError) return error.diagnostics;
    throw error;
  }
}

// To add a case, write NAME.ir.yml or NAME.policy.yml, run `vitest -u`, and read NAME.txt.
test.each(readdirSync(CASES).filter((name) => name.endsWith('.yml')))('%s', async (name) => {
  const [stem, kind] = name.split('.');
  const folder = profileWith({
    [`${kind}.yml`]: readFileSync(join(CASES, name)),
    'docs/guide.md': 'A guide.\n',
    'docs/GUIDE.md': 'Another.\n',
    'skills/blank/SKILL.md': '\n',
    '.github/workflows/developer.yml': 'name: mine\n',
    '.open-autonomy/policy.yml': '',
  });
  const output = renderText(await diagnose(folder)).replaceAll(`${folder}/`, '');
  expect(output).not.toBe('');
  await expect(`${output}\n`).toMatchFileSnapshot(join(CASES, `${stem}.txt`));
});

describe('limits', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  test.each([
    ['size', `# ${'x'.repeat(5 << 20)}`, /larger than 4 MB/],
    ['nesting', `a: ${'['.repeat(100)}${']'.repeat(100)}`, /nested more than 64/],
    ['nesting past the stack', `a: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, /nested/],
    ['nesting that fills the file', '['.repeat(2 << 20), /nested more than 64/],
    ['nesting by dashes', '- '.repeat(1 << 20), /nested more than 64/],
    ['the number of values', `a: [${'1,'.repeat(1 << 20)}]`, /more than 1000000 words/],
    ['aliases that multiply', ['a0: &a0 x', ...levels].join('\n'), /aliases written out/],
    ['the number of aliases', `a: &a x\nb: [${Array(20_001).fill('*a')}]`, /more than 20000 aliases/],
  ])('%s', async (_, text, message) => {
    const diagnostics = await diagnose(profileWith({ 'ir.yml': text }));
    expect(diagnostics).toMatchObject([{ rule: 'limit', message: expect.stringMatching(message) }]);
  });

  test('300 agents may share one anchor', async () => {
    const copies = Array.from({ length: 300 }, (_, n) => `  copy${n}: { <<: *base, timeout: 5 }\n`);
    const folder = profileWith({ 'ir.yml': IR.replace('  reviewer:', '  reviewer: &base') + copies.join('') });
    expect((await loadProfile(folder)).profile.agents).toHaveLength(302);
  });
});

describe('a file as people save it', () => {
  const utf16 = Buffer.from(`\uFEFF${IR}`, 'utf16le');
  test.each([
    ['a byte order mark', `\uFEFF${IR}`],
    ['CRLF', IR.replaceAll('\n', '\r\n')],
    ['CR', IR.replaceAll('\n', '\r')],
    ['UTF-16 LE', utf16],
    ['UTF-16 BE', Buffer.from(utf16).swap16()],
    ['blank lines and trailing spaces', `---\n${IR.replaceAll('\n', '  \n\n')}`],
    ['the aliases `actors` and `github`', IR.replace('agents:', 'actors:').replace('gh-actions', 'github')],
  ])('%s changes nothing', async (_, content) => {
    const saved = await loadProfile(profileWith({ 'ir.yml': content }));
    expect(saved.profile).toEqual((await loadProfile(profileWith())).profile);
  });

  test('Latin-1 is refused where it shows', async () => {
    const diagnostics = await diagnose(profileWith({ 'ir.yml': Buffer.from(`${IR}# café\n`, 'latin1') }));
    expect(diagnostics).toMatchObject([{ rule: 'encoding', line: 13, column: 6 }]);
  });
});

describe('links', () => {
  test.each(['notes.md', 'shared/notes.md', 'shared'])('%s cannot lead out of the profile', async (resource) => {
    const outside = folderWith({ 'notes.md': 'private' });
    const folder = profileWith({ 'ir.yml': `${IR}resources: [${resource}]\n` });
    symlinkSync(join(outside, 'notes.md'), join(folder, 'notes.md'));
    symlinkSync(outside, join(folder, 'shared'));
    expect(await diagnose(folder)).toMatchObject([{ rule: 'unsafe-path', line: 13 }]);
  });

  test('a loop of links ends', async () => {
    const folder = profileWith();
    symlinkSync('.', join(folder, 'skills/developer/again'));
    expect(await diagnose(folder)).toMatchObject([{ rule: 'limit' }]);
  });
});

test("a file's text cannot start a line of the output", async () => {
  const diagnostics = await diagnose(profileWith({ 'ir.yml': `${IR}"x\\n::error::forged\\e[2J": 1\n` }));
  expect(renderAnnotations(diagnostics).split('\n')).toEqual([
    expect.stringMatching(/^::error file=.*,line=13,col=1,/),
  ]);
  expect(renderText(diagnostics)).not.toMatch(/^::/m);
  expect(renderText(diagnostics)).not.toContain('\u001b');
});
