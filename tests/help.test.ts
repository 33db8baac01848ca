import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../package.json';
import { createProgram } from '../packages/cli/src/program.ts';
import { openAutonomy, ROOT } from './program.ts';

function withDescendants(command, path = []) {
  return [path, ...command.commands.flatMap((child) => withDescendants(child, [...path, child.name()]))];
}

function examplesOf(path: string[]): string[][] {
  const command = path.reduce((parent, name) => parent.commands.find((one) => one.name() === name), createProgram());
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return commandsIn(help.split(/^Examples?:$/m)[1] ?? '', /\bopen-autonomy ([^#|>\n]*)/g);
}

function commandsIn(text: string, pattern: RegExp): string[][] {
  return [...text.replaceAll('\\\n', ' ').matchAll(pattern)].map(([, line]) =>
    line.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, '')),
  );
}

/** The program's parsing, with actions that do nothing. */
function rehearsal(command = createProgram()) {
  for (const child of command.commands) rehearsal(child);
  return (command.commands.length > 0 ? command : command.action(() => {})).exitOverride();
}

test.each(withDescendants(createProgram()).map((path) => [path.join(' '), path]))(
  'open-autonomy %s --help has examples, and the program accepts them',
  async (_, path) => {
    const examples = examplesOf(path);
    expect(examples).not.toEqual([]);
    for (const words of examples) await rehearsal().parseAsync(words, { from: 'user' });
  },
);

const PAGES = execFileSync('git', ['ls-files', 'README.md', 'docs/*.md', 'examples/*/README.md'], {
  cwd: ROOT,
  encoding: 'utf8',
})
  .trim()
  .split('\n');

test.each(PAGES)('the program accepts each command in %s', async (page) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const shell = [...text.matchAll(/^```sh\n([\s\S]*?)^```/gm)].map(([, block]) => block).join('');
  for (const words of commandsIn(shell, /(?:^|&& |^\w+=\S+ )open-autonomy ([^#|>&\n]*)/gm)) {
    await rehearsal().parseAsync(words, { from: 'user' });
  }
});

test('--version prints the release', () => {
  expect(openAutonomy(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('every command takes -C', () => {
  const leaves = (command) => (command.commands.length > 0 ? command.commands.flatMap(leaves) : [command]);
  expect(leaves(createProgram()).filter(({ options }) => !options.some(({ short }) => short === '-C'))).toEqual([]);
  expect(openAutonomy(['validate', './hello', '-C', 'profiles']).status).toBe(0);
  expect(openAutonomy(['doctor', '-C', 'absent']).stderr).toContain('there is no such folder');
});
