/** Many repositories have each change bring a small file for the changelog. */

import { posix } from 'node:path';
import { codeSpan, FRAGMENT_FOLDER, paragraphs } from '@open-autonomy/gates';
import { CHARS } from './limits.ts';
import { quoted, type Section, section } from './section.ts';

const SETTINGS = /^(?:readme.*|config\.json|pre\.json|\..*|_?template\..*|.*\.(?:j2|jinja2?))$/i;
const TOWNCRIER = /^\[tool\.towncrier\][\s\S]*?(?=^\[(?!\[?tool\.towncrier)|(?![\s\S]))/m;
const CHANGESET =
  'Its front matter maps the `name` of each changed package, in quotes, to `patch`, `minor` or `major`. A sentence for users follows.';

export function fragmentSections(files: readonly string[], read: (path: string) => string | undefined): Section[] {
  const towncrier = ['towncrier.toml', 'pyproject.toml']
    .map((path) => TOWNCRIER.exec(read(path) ?? '')?.[0])
    .find(Boolean);
  const named = towncrier && /^directory\s*=\s*["']([^"']+?)\/?["']/m.exec(towncrier)?.[1];
  const folder =
    named ?? files.map((path) => FRAGMENT_FOLDER.exec(path)?.[1]).find(Boolean) ?? (towncrier && 'newsfragments');
  if (!folder) return [];
  const inside = files.filter((path) => path.startsWith(`${folder}/`));
  const readme = inside.find((path) => /^readme/i.test(posix.basename(path)));
  const example = inside.findLast((path) => !SETTINGS.test(posix.basename(path)));
  const isChangeset = folder.endsWith('.changeset');
  const body = paragraphs(
    `A change that users would notice comes with a new file in ${codeSpan(`${folder}/`)}, and leaves the changelog itself alone.`,
    isChangeset && `It is a changeset, named in a few words with \`.md\`. ${CHANGESET}`,
    towncrier &&
      quoted(
        "Its name is the issue's number and a type, as in `12.bugfix.md`. The settings:",
        towncrier,
        CHARS.comment,
      ),
    !isChangeset && readme && quoted(`${codeSpan(readme)}:`, read(readme) ?? '', CHARS.comment),
    example && quoted(`An earlier one, ${codeSpan(example)}:`, read(example) ?? '', 1000),
  );
  return section('The changelog', body, `file:${folder}`);
}
