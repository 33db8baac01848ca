/** Has a runner run only some files of tests. A command that this gets wrong is found out by a first run, and not used. */

import { posix } from 'node:path';

interface Runner {
  command: RegExp;
  files: RegExp;
  /** `start` is the command up to the runner's name, and `rest` its arguments. */
  narrow(start: string, rest: string[], files: string[]): string;
}

function quote(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

const stem = (file: string): string => posix.parse(file).name;
const PLACE = /^(?!-)['"]?(?:.*[/*].*|\.|tests?|specs?|src|\S+\.(?:py|[cm]?[jt]sx?))['"]?$/;
const TAKES_PLACE = /^(?:-[rcp]|--(?:require|import|loader|config|rootdir|ignore|cov|junitxml|env-file))$/;

function inPlaceOfPaths(start: string, rest: string[], files: string[]): string {
  const options = rest.filter((word, at) => !PLACE.test(word) || TAKES_PLACE.test(rest[at - 1] ?? ''));
  return [start, ...options, ...files.map((file) => quote(`./${file}`))].join(' ');
}

const RUNNERS: Runner[] = [
  {
    command: /\bpytest\b/,
    files: /\.py$/,
    narrow: (start, rest, files) =>
      inPlaceOfPaths(
        start,
        rest.filter((word) => !word.startsWith('--cov')),
        files,
      ),
  },
  {
    command: /\bunittest\b(?: discover)?/,
    files: /\.py$/,
    narrow: (start, rest, files) =>
      files
        .map((file) =>
          [start.replace(/(?: discover)?$/, ' discover'), ...rest, '-p', quote(posix.basename(file))].join(' '),
        )
        .join(' && '),
  },
  {
    command: /--test(?= |$)|\b(?:tape|vitest(?: run)?|jest|mocha)(?= |$)/,
    files: /\.[cm]?[jt]sx?$/,
    narrow: inPlaceOfPaths,
  },
  {
    command: /\bgo test\b/,
    files: /_test\.go$/,
    narrow: (start, rest, files) => inPlaceOfPaths(start, rest, [...new Set(files.map(posix.dirname))]),
  },
  {
    command: /\bcargo test\b/,
    files: /^tests\/[^/]+\.rs$/,
    narrow: (start, rest, files) => [start, ...files.map((file) => `--test ${quote(stem(file))}`), ...rest].join(' '),
  },
  {
    command: /\bmvnw?\b/,
    files: /\.(?:java|kt)$/,
    narrow: (start, rest, files) =>
      [start, ...rest, quote(`-Dtest=${files.map(stem)}`), '-Dsurefire.failIfNoSpecifiedTests=false'].join(' '),
  },
  {
    command: /\bgradlew?\b.* test\b/,
    files: /\.(?:java|kt)$/,
    narrow: (start, rest, files) =>
      [start, ...files.map((file) => `--tests ${quote(`*${stem(file)}`)}`), ...rest].join(' '),
  },
];

/** The command that runs only these files. Undefined for a command that is no known runner's, or has none of them. */
export function narrowCommand(command: string, files: readonly string[]): string | undefined {
  for (const runner of RUNNERS) {
    const [match, own] = [runner.command.exec(command), files.filter((file) => runner.files.test(file))];
    if (!match || own.length === 0 || /[;|&]/.test(command)) continue;
    const end = match.index + match[0].length;
    return runner.narrow(command.slice(0, end), command.slice(end).match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? [], own);
  }
  return undefined;
}
