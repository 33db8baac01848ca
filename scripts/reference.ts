/** The parts of the manual that are made from the code. `npm run generate` writes them. */

import { createProgram } from '../packages/cli/src/program.ts';
import { POLICY_SECTIONS } from '../packages/core/src/policy/schema.ts';
import { AGENT, PROFILE_SCHEMA, TRIGGER } from '../packages/core/src/profile/schema.ts';
import type { TSchema } from '../packages/core/src/schema/parts.ts';
import { MERGE_RULES } from '../packages/gates/src/merge/merge-gate.ts';
import { PROPOSAL_RULES } from '../packages/gates/src/thread/proposal-rules.ts';
import { RULES } from '../packages/gates/src/thread/rule-names.ts';
import { THREAD_RULES } from '../packages/gates/src/thread/thread-rules.ts';

type Command = ReturnType<typeof createProgram>;

/** The page says once what these do. */
const SHARED_OPTIONS = ['--dir', '--json', '--code-host', '--url', '--repo', '--env'];

function row(...cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function commandRows(command: Command, path: string[]): string[] {
  if (command.commands.length > 0)
    return command.commands.flatMap((child) => commandRows(child, [...path, child.name()]));
  const operands = command.registeredArguments.map((one) => (one.required ? `<${one.name()}>` : `[${one.name()}]`));
  const options = command.options
    .filter(({ long = '' }) => !SHARED_OPTIONS.includes(long))
    .map(({ flags, description }) => `  - \`${flags}\`: ${description}`);
  const purpose = command.description().replace(/^./, (initial) => initial.toLowerCase());
  return [`- **\`${[...path, ...operands].join(' ')}\`**: ${purpose}`, ...options];
}

export function commandReference(): string {
  return commandRows(createProgram(), []).join('\n');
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
  const isSaid = choices.every((choice) => schema.description?.includes(`\`${choice}\``));
  const among = !isSaid ? ` One of ${choices.map((choice) => `\`${choice}\``).join(', ')}.` : '';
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

function keyRows(prefix: string, { properties, required = [] }: TSchema): string[] {
  return Object.entries<TSchema>(properties).flatMap(([name, schema]) => {
    const key = prefix + name;
    if (schema.properties && isGroup(schema)) return keyRows(`${key}.`, schema);
    return row(`\`${key}\``, `${required.includes(name) && !prefix ? 'Required. ' : ''}${schema.description}`);
  });
}

export function profileReference(): string {
  const tables = Object.entries({ 'At the top': PROFILE_SCHEMA, 'Of an agent': AGENT, 'Of a trigger': TRIGGER });
  return tables
    .map(([place, schema]) => [row(place, 'Meaning'), row('---', '---'), ...keyRows('', schema)].join('\n'))
    .join('\n\n');
}

export function ruleReference(): string {
  const rows = [...THREAD_RULES, ...PROPOSAL_RULES, ...MERGE_RULES].map(({ name }) => row(`\`${name}\``, RULES[name]));
  return [row('Rule', 'What it asks'), row('---', '---'), ...rows].join('\n');
}
