import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { commandReference, policyReference, profileReference, ruleReference } from '../scripts/reference.ts';
import { ROOT } from './program.ts';

test.each([
  ['reference/commands', commandReference],
  ['reference/policy', policyReference],
  ['reference/profile', profileReference],
  ['contributing/rules', ruleReference],
])('docs/%s.md is what `npm run generate` writes', async (name, generate) => {
  const file = join(ROOT, `docs/${name}.md`);
  const page = readFileSync(file, 'utf8').replace(
    /(?<=<!-- generated -->\n)[\s\S]*(?=<!-- end -->)/,
    () => `\n${generate()}\n\n`,
  );
  expect(page).toContain(generate());
  await expect(page).toMatchFileSnapshot(file);
});

test('every link of the manual leads to a file, and to a heading that it has', () => {
  const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true }).map((path) => `docs/${path}`);
  const examples = readdirSync(join(ROOT, 'examples')).map((name) => `examples/${name}/README.md`);
  const pages = [...readdirSync(ROOT), ...inDocs, ...examples]
    .filter((path) => path.endsWith('.md'))
    .map((path) => join(ROOT, path));
  const anchors = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the user's part of the manual has at most 22,000 words", () => {
  const pages = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((path) =>
    /^(?!contributing).*\.md$/.test(path),
  );
  const text = ['../README.md', ...pages].map((path) => readFileSync(join(ROOT, 'docs', path), 'utf8')).join('\n');
  expect(text.match(/\S+/g).length).toBeLessThanOrEqual(22_000);
});
