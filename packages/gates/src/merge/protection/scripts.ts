/** The files that commands run or take their settings from. Changing one changes the command itself. */

import { posix } from 'node:path';
import { isMapping } from '@open-autonomy/core';
import { isPair, parseDocument, visit } from 'yaml';
import { steersAgents } from './kinds.ts';

const INTERPRETER =
  /^(?:(?:ba|z|da|k)?sh|source|\.|-?include|node|tsx|ts-node|deno|bun|zx|python[\d.]*|py|pypy3?|ruby|perl|php|lua|pwsh|powershell|Rscript)$/;
/** Words that only lead up to the program, in a shell, a makefile or a CI file. */
const LEAD_IN =
  /^(?:\w+=.*|[\w-]+:|-+[\w-]*|!|if|then|else|elif|do|while|until|env|exec|time|sudo|nice|timeout|[\d.]*\d[smh]?|xvfb-run|cross-env|npx|bunx|pnpm|yarn|uv|poetry|pipenv|pdm|hatch|bundle|c8|nyc|RUN|CMD|ENTRYPOINT|run)$/;
const SETTINGS_FLAG =
  /^(?:-[cfrp]|--(?:[\w-]*(?:config|rc|settings|setup)[\w-]*|(?:env-)?file|makefile|require|import|loader|preload|project))$/i;
/** Plain file tools, whose `-f`, `-r`, `-c` and `-p` name no settings. */
const FILE_TOOL = /^(?:test|\[\[?|rm|cp|mv|ln|ls|mkdir|wc|head|tail|diff|cmp)$/;
const FILE_NAME = /^[\w.@+/-]*[./][\w.@+/-]*\w$/;

/**
 * Splits a script into commands, each a list of words. `$(dirname "$0")/x` and `${ROOT}/x` become `./x`, which is tried
 * from both the script's folder and the root.
 */
function simpleCommands(script: string): string[][] {
  return script
    .replace(/\\\r?\n/g, ' ')
    .replace(/["']/g, '')
    .replace(/(?:\$\([^()\n]{0,200}\)|\$\{\{?[^{}\n]{0,200}\}\}?|\$\w+)\//g, './')
    .replace(/\$[({]?(?:PYTHON|NODE|SHELL)\w*[)}]?/g, 'sh')
    .split(/&&|\|\||[;|&\n()`]/)
    .map((command) =>
      command
        .replace(/^[\s@+]+|(?:^|\s)#.*/g, '')
        .trim()
        .split(/\s+/),
    );
}

function filesNamed(words: string[]): string[] {
  const [program = '', ...rest] = words.slice(
    Math.max(
      0,
      words.findIndex((word) => !LEAD_IN.test(word)),
    ),
  );
  const parts = rest.flatMap((word) => (word.startsWith('--') ? word.split('=') : [word]));
  const settings = parts.filter((_, at) => SETTINGS_FLAG.test(parts[at - 1] ?? ''));
  const name = posix.basename(program);
  if (FILE_TOOL.test(program)) return [];
  if (name === 'make') return ['Makefile', 'GNUmakefile', 'makefile', ...settings];
  if (!INTERPRETER.test(name)) {
    // Look for a script among the arguments, since an unknown program may start another, as `go run` and `docker
    // compose run` do.
    const inner = parts.findIndex((word) => word !== '.' && INTERPRETER.test(word));
    const started = parts.slice(parts.findIndex((word) => word === 'run' || word === 'exec') + 1 || parts.length);
    const script = started.filter((word) => /\.(?:go|py|sh|rb)$/.test(word)).slice(0, 1);
    const own = [...(program.includes('/') ? [program] : []), ...settings, ...script];
    return [...own.filter((word) => FILE_NAME.test(word)), ...(inner < 0 ? [] : filesNamed(parts.slice(inner)))];
  }

  const module = parts[parts.indexOf('-m') + 1]?.replaceAll('.', '/');
  if (parts.includes('-m')) return [`${module}.py`, `${module}/__main__.py`, ...settings];
  if (parts[0] === '-c') return filesNamed(parts.slice(1));
  const script = rest.find((word) => !word.startsWith('-') && !settings.includes(word) && FILE_NAME.test(word));
  const bare = /^\w[\w-]*$/.test(parts[0] ?? '') ? parts.slice(0, 1) : [];
  // For Node, try each name with `.js` too, since Node adds that ending by itself.
  return [...(script ? [script] : bare), ...settings].flatMap((file) =>
    name === 'node' ? [file, `${file}.js`] : [file],
  );
}

/** Paths from the repository's root. Some may name no file. `folders` are where the script may be started. */
export function filesRunBy(script: string, folders: readonly string[] = ['.']): string[] {
  const places = new Set(folders);
  const paths = simpleCommands(script).flatMap((words) => {
    const moved = words[words.findIndex((word) => ['cd', 'pushd', '-C', '--prefix'].includes(word)) + 1];
    if (moved && moved !== words[0] && places.size < 50)
      for (const folder of folders) places.add(posix.join(folder, moved));
    const files = filesNamed(words).filter((file) => !posix.isAbsolute(file));
    return files.flatMap((file) => [...places].map((folder) => posix.join(folder, file)));
  });
  return [...new Set(paths)].filter((path) => !path.startsWith('..'));
}

function readManifest(text: string): { scripts: unknown; settings: string } {
  try {
    const { scripts, jest, mocha, ava } = JSON.parse(text);
    return { scripts, settings: JSON.stringify([jest, mocha, ava], null, 1) };
  } catch {
    // A manifest that cannot be parsed reaches nothing, since no package manager runs anything from it either.
    return { scripts: {}, settings: '' };
  }
}

/** The scripts of a `package.json` that an install or a check runs. `start` and its like run the product itself. */
function packageScripts(scripts: unknown, commands: string): string {
  const entries = Object.entries(isMapping(scripts) ? scripts : {});
  const named = new Set(['test', 'install', 'prepare', ...commands.split(/[\s;&|"']+/)]);
  const isNamed = (name: string): boolean =>
    [name, name.replace(/^(?:pre|post)/, ''), `${name.split(':')[0]}:*`].some((word) => named.has(word));
  const reached = new Set<string>();
  for (let size = -1; size < reached.size; ) {
    size = reached.size;
    for (const [, body] of entries.filter(([name]) => isNamed(name))) {
      reached.add(String(body));
      for (const word of String(body).split(/[\s;&|"']+/)) named.add(word.replace(/^npm:/, ''));
    }
  }
  return [...reached].join('\n');
}

const COMMAND_KEY =
  /^(?:run|entry(?:point)?|(?:ba|pw)?sh|cmds?|args|install|test|(?:\w+_)?script|\w*commands?|(?:pre_|post_)?build)$/i;

/** The commands of a CI or hook file. Its other values, such as a filter of paths, only mention files. */
function yamlCommands(text: string): string {
  const commands: string[] = [];
  visit(parseDocument(text, { uniqueKeys: false }), {
    Scalar(role, { value }, ancestors) {
      const key = String(ancestors.findLast(isPair)?.key);
      if (role === 'key') return;
      if (key === 'working-directory') commands.push(`cd ${value}`);
      else if (/^(?:include|local|template|extends)$/.test(key)) commands.push(`source ./${value}`);
      else if (COMMAND_KEY.test(key) || /^\.\//.test(String(value))) commands.push(String(value));
    },
  });
  return commands.join('\n');
}

const HOLDS_COMMANDS =
  /(?:^|\/)(?:package\.json|(?:GNU)?makefile|\.?justfile|Jenkinsfile|(?:Docker|Container)file[^/]*|tox\.ini|[^/]*(?:requirements|constraints)[^/]*\.(?:txt|in)|(?:\.husky|\.githooks)\/.*)$|\.(?:sh|bash|mk|ya?ml)$/i;
const HOLDS_SETTINGS =
  /(?:\.(?:config|conf)\.\w+|rc\.\w+|tsconfig[^/]*\.json|\/(?:settings|tasks|devcontainer|hooks)\.json)$/;

/** Whether a file that steers something may lead on to other files. */
export function mayLeadOn(path: string): boolean {
  return HOLDS_COMMANDS.test(path) || HOLDS_SETTINGS.test(path) || (steersAgents(path) && /\.md$/i.test(path));
}

/** The files and commands that a tool's settings name, in JSON or in JavaScript. */
function filesInSettings(text: string, folder: string): string[] {
  const values = text.matchAll(
    /\b(?:extends|require|preset|globalTeardown|\w*setup\w*|\w*command)["']?\s*:\s*(\[[^\]]{0,2000}\]|["'].{0,2000})/gi,
  );
  const texts = [...values].flatMap(
    ([, value = '']) => value.replaceAll('<rootDir>', '.').match(/(?<=["'])[^"',]+(?=["'])/g) ?? [],
  );
  const imports = (text.match(/(?<=(?:\brequire\(|\bfrom )["'])\.[\w./-]+/g) ?? []).flatMap((file) =>
    ['', '.js', '.ts', '.json'].map((ending) => posix.join(folder, file + ending)),
  );
  const named = (value: string): string[] =>
    FILE_NAME.test(value) ? [posix.join(folder, value), posix.join(value)] : filesRunBy(value);
  return [...imports, ...texts.flatMap(named)];
}

/** The files that one file runs, includes or imports as its own settings. `commands` are those of the checks. */
export function filesReachedFrom(path: string, text: string, commands: readonly string[]): string[] {
  const folder = posix.dirname(path);
  const beside = (mention: RegExp): string[] => (text.match(mention) ?? []).map((file) => posix.join(folder, file));
  if (/\.md$/i.test(path)) return beside(/(?<=(?:^|\s)@)[\w./-]*\w/g);
  if (/\.(?:txt|in)$/i.test(path)) return beside(/(?<=^(?:-[rc]|--requirement|--constraint)[ =]?)[\w./-]+/gm);
  if (posix.basename(path) === 'package.json') {
    const { scripts, settings } = readManifest(text);
    return [
      ...filesRunBy(packageScripts(scripts, commands.join('\n')), [folder]),
      ...filesInSettings(settings, folder),
    ];
  }
  if (/\.ya?ml$/i.test(path)) return filesRunBy(yamlCommands(text), ['.', folder]);
  if (HOLDS_SETTINGS.test(path)) return filesInSettings(text, folder);
  const isScript = HOLDS_COMMANDS.test(path) || /^#!.*\b(?:ba|z|da)?sh\b/.test(text) || posix.extname(path) === '';
  return isScript ? filesRunBy(text.replace(/^commands\w* *=/gm, ''), ['.', folder]) : [];
}
