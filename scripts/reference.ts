/** The parts of the manual that are made from the code. `npm run generate` writes them. */

import { createProgram } from '../packages/cli/src/program.ts';
import { POLICY_SECTIONS } from '../packages/core/src/policy/schema.ts';
import type { TSchema } from '../packages/core/src/schema/parts.ts';
import { MERGE_RULES } from '../packages/gates/src/merge/merge-gate.ts';
import { PROPOSAL_RULES } from '../packages/gates/src/thread/proposal-rules.ts';
import { RULES } from '../packages/gates/src/thread/rule-names.ts';
import { THREAD_RULES } from '../packages/gates/src/thread/thread-rules.ts';

type Command = ReturnType<typeof createProgram>;

/** The page says once what these do. */
const SHARED_OPTIONS = ['--dir', '--json', '--code-host', '--url'];

function row(...cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function commandRows(command: Command, path: string[]): string[] {
  if (command.commands.length > 0)
    return command.commands.flatMap((child) => commandRows(child, [...path, child.name()]));
  const operands = command.registeredArguments.map((one) => (one.required ? `<${one.name()}>` : `[${one.name()}]`));
  const options = command.options
    .filter(({ long = '' }) => !SHARED_OPTIONS.includes(long))
    .map(({ flags, description }) => `<br>\`${flags}\`: ${description}`);
  const purpose = command.description().replace(/^./, (initial) => initial.toUpperCase());
  return [row(`\`${[...path, ...operands].join(' ')}\``, purpose + options.join(''))];
}

export function commandReference(): string {
  return [row('Command', 'What it does'), row('---', '---'), ...commandRows(createProgram(), [])].join('\n');
}

/** A setting whose parts are not described one by one is one row. */
function isGroup(schema: TSchema): boolean {
  return Object.values<TSchema>(schema.properties).every((part) => part.description || part.properties);
}

function settingRows(key: string, schema: TSchema): string[] {
  if (schema.properties && !('default' in schema) && isGroup(schema))
    return Object.entries<TSchema>(schema.properties).flatMap(([inner, one]) =>
      settingRows(key ? `${key}.${inner}` : inner, one),
    );
  const choices: string[] = schema.enum ?? schema.items?.enum ?? [];
  const among = choices.length > 0 ? ` One of ${choices.map((choice) => `\`${choice}\``).join(', ')}.` : '';
  const usual = 'default' in schema ? `\`${JSON.stringify(schema.default)}\`` : 'none';
  return [row(`\`${key}\``, usual, schema.description + among)];
}

export function policyReference(): string {
  const sections = Object.entries(POLICY_SECTIONS).map(([name, schema]) => {
    const table = [row('Key', 'Default', 'Meaning'), row('---', '---', '---'), ...settingRows('', schema)];
    return `### ${name}\n\n${schema.description}\n\n${table.join('\n')}`;
  });
  return sections.join('\n\n');
}

export function ruleReference(): string {
  const rows = [...THREAD_RULES, ...PROPOSAL_RULES, ...MERGE_RULES].map(({ name }) => row(`\`${name}\``, RULES[name]));
  return [row('Rule', 'What it asks'), row('---', '---'), ...rows].join('\n');
}
