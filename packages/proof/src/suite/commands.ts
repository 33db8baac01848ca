import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isMapping, parseJson, valueAt } from '@open-autonomy/core';
/** Tells the commands that test from those that lint or build. */

export type Role = 'test' | 'lint' | 'build' | 'other';

const LINT =
  /lint|\b(?:prettier|biome|standard|xo|ruff|flake8|black|isort|mypy|pyright|pycodestyle|rubocop|shellcheck|clippy|[a-z]*fmt|format|vet|staticcheck|checkstyle|spotless\w*|phpcs|phpstan|psalm|codespell|pre-commit|type-?check|tsd|tstyche|audit|--noEmit)\b|--noEmit/i;
const TEST = /test|spec\b|e2e|\b(?:tape?|jest|mocha|ava|bats|tox|nox|phpunit|verify|prove)\b/i;
const RUNNER = /^(?:\w+=\S* )*(?:\S+ ){0,3}?\S*(?:pytest|unittest|vitest|jest|mocha|tape|--test|(?:go|cargo) test)\b/;
const BUILD =
  /\b(?:build|compile|compileall|py_compile|tsc|cmake|webpack|rollup|gcc|javac|install|ci|--check)\b|--check|^make$|^cargo check/;

export function findRole(command: string): Role {
  if (RUNNER.test(command)) return 'test';
  if (LINT.test(command))
    return /\btest\b/.test(command) && /^(?:make|just|tox|nox|\S*gradlew?|\S*mvnw?) /.test(command) ? 'test' : 'lint';
  return TEST.test(command) ? 'test' : BUILD.test(command) ? 'build' : 'other';
}

const SCRIPT_CALL = /^(?:npm|pnpm|yarn)(?: -s| --silent)?(?: run(?:-script)?)?(?: -s| --silent)? ([\w:.-]+)$/;
/** Shell syntax that keeps a command from being split at `&&`, since a later piece may depend on an earlier one. */
const NOT_A_CHAIN = /[;|(){}`\n]|(?:^|&& *)(?:cd|export|source|\.|set|pushd) |\$npm_/;
const MAX_DEPTH = 5;

/** The simple commands that a command runs one after another, with the scripts of package.json spelt out. */
export function splitCommand(command: string, scripts: Record<string, unknown>, depth = 0): string[] {
  const unquoted = command.replace(/'[^']*'|"[^"]*"/g, (text) => (text.includes('&&') ? ';' : 'text'));
  if (NOT_A_CHAIN.test(unquoted)) return [command];
  return command.split('&&').flatMap((spaced) => {
    const piece = spaced.trim();
    const name = SCRIPT_CALL.exec(piece)?.[1];
    if (!name || typeof scripts[name] !== 'string' || depth >= MAX_DEPTH) return piece;
    const bodies = [`pre${name}`, name, `post${name}`].flatMap((hook) =>
      typeof scripts[hook] === 'string' ? scripts[hook] : [],
    );
    if (bodies.some((body) => body.includes('npm_'))) return piece;
    // A script whose name says that it lints is kept whole. Any other is spelt out.
    return findRole(name) === 'lint' ? piece : bodies.flatMap((body) => splitCommand(body, scripts, depth + 1));
  });
}

export function readScripts(folder: string): Record<string, unknown> {
  try {
    const file = join(realpathSync(folder), 'package.json');
    const scripts =
      realpathSync(file) === file
        ? valueAt(parseJson(readFileSync(file, 'utf8').replace(/^\ufeff/, '')), ['scripts'])
        : undefined;
    return isMapping(scripts) ? scripts : {};
  } catch {
    return {};
  }
}
