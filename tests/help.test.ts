import { expect, test } from 'vitest';
import { version } from '../package.json';
import { createProgram } from '../packages/cli/src/program.ts';
import { openAutonomy } from './program.ts';

function withDescendants(command, path = []) {
  return [path, ...command.commands.flatMap((child) => withDescendants(child, [...path, child.name()]))];
}

function examplesOf(path: string[]): string[][] {
  const command = path.reduce((parent, name) => parent.commands.find((one) => one.name() === name), createProgram());
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  const lines = (help.split(/^Examples?:$/m)[1] ?? '').replaceAll('\\\n', ' ').matchAll(/\bopen-autonomy ([^#|>\n]*)/g);
  return [...lines].map(([, line]) =>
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

test('--version prints the release', () => {
  expect(openAutonomy(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});
