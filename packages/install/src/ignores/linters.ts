import { posix } from 'node:path';
import { INSTALL_DIR, WORKFLOWS_DIR } from '@open-autonomy/core';
import { findNodeAtLocation, getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { parseDocument, stringify } from 'yaml';
import { hasProgram } from '../programs.ts';
import { shipsRootFiles } from './packages.ts';
import { anchored, appendLines, byHand, type Need, type Surroundings, type Tool, withLineEnds } from './tool.ts';

export const prettier: Tool = {
  name: 'Prettier and Oxfmt',
  needs(surroundings) {
    const { project, mentions, ours } = surroundings;
    const uses = (tool: string): boolean =>
      mentions(new RegExp(tool)) || project.list('.').some((name) => name.replace(/^\./, '').startsWith(tool));
    if (!uses('prettier') && !uses('oxfmt')) return [];
    // Oxfmt always needs `.prettierignore`, because it reads that file and none of Prettier's settings.
    if (uses('oxfmt') || project.has('.prettierignore') || !shipsRootFiles(project))
      return [appendLines(surroundings, '.prettierignore', anchored(ours))];
    // Put settings inside our folders, because a new file at the root would be published. The workflows carry a comment
    // that Prettier obeys.
    const folders = ours.filter((path) => path.endsWith('/'));
    return folders.map((folder) => ({
      path: `${folder}.prettierrc.yml`,
      from: null,
      to: '# open-autonomy\nrequirePragma: true\n',
    }));
  },
};

/** Biome formats its own settings too, so the list is laid out as Biome would lay it out. */
function layOutList(key: string, items: string[], indent: string, unit: string, width: number): string {
  const written = items.map((item) => JSON.stringify(item));
  const inline = `[${written.join(', ')}]`;
  if (`${indent.replaceAll('\t', '  ')}"${key}": ${inline},`.length <= width) return inline;
  return `[\n${written.map((item) => indent + unit + item).join(',\n')}\n${indent}]`;
}

function biomeEntry(path: string, text: string, root: Node, isVersion1: boolean, folders: string[]): Need {
  const at = (...keys: string[]): Node | undefined => findNodeAtLocation(root, keys);
  const key = isVersion1 ? 'ignore' : 'includes';
  const [files, list] = [at('files'), at('files', key)];
  const added = folders.map((folder) => (isVersion1 ? folder : `!${folder}`));
  const items = [...(list ? getNodeValue(list) : isVersion1 ? [] : ['**']), ...added];
  const unit = /\n([ \t]+)"/.exec(text)?.[1] ?? '\t';
  const width = at('json', 'formatter', 'lineWidth')?.value ?? at('formatter', 'lineWidth')?.value ?? 80;
  const property = `${unit}${unit}"${key}": ${layOutList(key, items, unit + unit, unit, width)}`;
  const entry = (from: string, to: string): Need => ({ path, from, to: withLineEnds(to, text) });
  const source = ({ offset, length }: Node): string => text.slice(offset, offset + length);
  if (files?.parent) {
    const others = (files.children ?? [])
      .filter((child) => child !== list?.parent)
      .map((child) => unit + unit + source(child));
    return entry(source(files.parent), `"files": {\n${[...others, property].join(',\n')}\n${unit}}`);
  }
  const last = root.children?.at(-1);
  const section = `\n${unit}"files": {\n${property}\n${unit}}`;
  return last?.offset && text.slice(0, last.offset).includes('\n')
    ? entry(source(last), `${source(last)},${section}`)
    : entry(
        source(root),
        `{${(root.children ?? []).map((child) => `\n${unit}${source(child)},`).join('')}${section}\n}`,
      );
}

export const biome: Tool = {
  name: 'Biome',
  needs(surroundings) {
    const { project, exact, mentions, ours } = surroundings;
    const path = ['biome.json', 'biome.jsonc'].find(project.has);
    const listed = ours.map((one) => one.replace(/\/$/, ''));
    if (!path) {
      const settings = { files: { includes: ['**', ...listed.map((one) => `!${one}`)] } };
      return mentions(/\bbiome\b/)
        ? [{ path: 'biome.json', from: null, to: `${JSON.stringify(settings, null, '\t')}\n` }]
        : [];
    }
    const text = exact(path) ?? '';
    const root = parseTree(text.replace(/^\ufeff/, ' '), [], { allowTrailingComma: true });
    const files = root && findNodeAtLocation(root, ['files']);
    const hasComments = files && /\s\/[/*]/.test(text.slice(files.offset, files.offset + files.length));
    if (root?.type !== 'object' || hasComments)
      return [byHand(surroundings, `Leave these out under \`files\` in ${path}`)];
    const isVersion1 = /schemas\/1\./.test(text) || /"@biomejs\/biome":\s*"\D?1\./.test(project.text('package.json'));
    return [biomeEntry(path, text, root, isVersion1, listed)];
  },
};

/** What opens a list of ESLint's settings. The group is the indentation, where each has lines of its own. */
const ESLINT_OPENING =
  /^(?:export default|module\.exports =|const \w+ =) (?:\[|(?:defineConfig|\w+\.config)\(\[?)(?:\r?\n(?=([ \t]+)(?:[{.]|\/[/*]|\w+[.(,]))|(?=[{.\w]))/gm;

/**
 * ESLint's settings are a program, so only the usual forms are edited. The runtime's files turn its rules off by
 * themselves.
 */
export const eslint: Tool = {
  name: 'ESLint',
  needs(surroundings) {
    const { project, exact, ours } = surroundings;
    const path = project.list('.').find((name) => /^eslint\.config\./.test(name));
    if (!path) return [];
    const text = exact(path) ?? '';
    const isExported = (opening: string): boolean =>
      !opening.startsWith('const') ||
      new RegExp(`^(?:export default|module\\.exports =) ${opening.split(' ')[1]};?\\s*$`, 'm').test(text);
    const [opening, indent] = [...text.matchAll(ESLINT_OPENING)].find(([line]) => isExported(line)) ?? [];
    const readsOurs =
      ours.some((one) => /\.[cm]?[jt]s$/.test(one)) ||
      /antfu|@eslint\/(?:json|markdown)|eslint-plugin-(?:ya?ml|jsonc)/.test(text);
    // Leave a one-line list to the maintainer if a formatter is in use, since it might want the longer line broken.
    if (!opening || readsOurs || (!indent && surroundings.mentions(/prettier|biome|stylistic/)))
      return [byHand(surroundings, `Add these to \`ignores\` in ${path}`)];
    const mark = /from (['"])|require\((['"])/.exec(text)?.[0].at(-1) ?? '"';
    const entry = `${indent ?? ''}{ ignores: [${mark}${INSTALL_DIR}/${mark}] },${indent ? '\n' : ' '}`;
    return [{ path, from: opening, to: opening + withLineEnds(entry, text) }];
  },
};

function actionlintEntry(surroundings: Surroundings, workflows: string[]): Need {
  const path =
    ['.github/actionlint.yml'].find((one) => surroundings.exact(one) !== undefined) ?? '.github/actionlint.yaml';
  const names = workflows.map((one) => posix.basename(one, '.yml')).join(',');
  const rule = stringify(
    { [`${WORKFLOWS_DIR}/{${names}}.yml`]: { ignore: ['unexpected key "cache-mode"'] } },
    { lineWidth: 0 },
  );
  const text = surroundings.exact(path) ?? '';
  if (!parseDocument(text).has('paths')) {
    const lines = [
      '# yamllint disable rule:line-length',
      '# prettier-ignore',
      'paths:',
      ...rule.trimEnd().replace(/^/gm, '  ').split('\n'),
    ];
    return appendLines(surroundings, path, lines);
  }
  const [opening, indent] = /^paths: *\r?\n(?=(?:\s*#.*\n)*( +))/m.exec(text) ?? [];
  return opening && indent
    ? { path, from: opening, to: opening + withLineEnds(rule.replace(/^(?=.)/gm, indent), text) }
    : { note: `Add this under \`paths\` in ${path}:\n${rule}` };
}

/** actionlint does not know `cache-mode`, which keeps a model's job from writing to the Actions cache. */
export const actionlint: Tool = {
  name: 'actionlint',
  needs(surroundings) {
    const { project, mentions, ours } = surroundings;
    const workflows = ours.filter((path) => path.startsWith(WORKFLOWS_DIR));
    const isUsed =
      mentions(/actionlint/) ||
      project.list('.github').some((name) => name.startsWith('actionlint.')) ||
      hasProgram('actionlint');
    return workflows.length > 0 && isUsed ? [actionlintEntry(surroundings, workflows)] : [];
  },
};

/**
 * The pedantic zizmor rules that our workflows are excused from. A job's id is its name, a comment explains its scopes,
 * and the decision log orders runs.
 */
const ZIZMOR_RULES = ['anonymous-definition', 'undocumented-permissions', 'concurrency-limits'];

export const zizmor: Tool = {
  name: 'zizmor',
  needs(surroundings) {
    const { exact, mentions, ours } = surroundings;
    const names = ours.filter((path) => path.startsWith(WORKFLOWS_DIR)).map((path) => posix.basename(path));
    const found = ['.github/', '']
      .flatMap((folder) => [`${folder}zizmor.yml`, `${folder}zizmor.yaml`])
      .find((one) => exact(one) !== undefined);
    if (names.length === 0 || (!found && !mentions(/zizmor/))) return [];
    const [path, text] = [found ?? '.github/zizmor.yml', (found && exact(found)) ?? ''];
    const rules = stringify(Object.fromEntries(ZIZMOR_RULES.map((rule) => [rule, { ignore: [...names] }])));
    if (!parseDocument(text).has('rules'))
      return [appendLines(surroundings, path, ['rules:', ...rules.trimEnd().replace(/^/gm, '  ').split('\n')])];
    const [opening, indent] = /^rules: *\r?\n(?=(?:\s*#.*\n)*( +))/m.exec(text) ?? [];
    return opening && indent && !ZIZMOR_RULES.some((rule) => text.includes(rule))
      ? [{ path, from: opening, to: opening + withLineEnds(rules.replace(/^(?=.)/gm, indent), text) }]
      : [{ note: `Add this under \`rules\` in ${path}:\n${rules}` }];
  },
};
