import { readFileSync } from 'node:fs';
import { UserError } from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { type LocalRepository, withLocalPorts, withRepository } from '@open-autonomy/engine/repository';
import { dollars, type Item, oneLine, parseCommand } from '@open-autonomy/gates';
import { listTasks, lockHolder, schedulerLock, type TaskSummary, watchFrom } from '@open-autonomy/substrate-local';
import { columns, print, show } from '../terminal/output.ts';

const MAX_TITLE_CHARS = 256;
const MAX_LABEL_CHARS = 50;

interface TextOptions {
  body?: string;
  bodyFile?: string;
}

export async function requireItem({ host }: LocalRepository, number: number): Promise<Item> {
  const item = await host.item(number);
  if (!item) throw new UserError(`There is no task #${number}. List them with \`open-autonomy tasks --all\`.`);
  return item;
}

/** Runs `write` once watching has begun, so that the scheduler hears of it even if it is first started afterwards. */
export function asOperator<T>(options: CommonOptions, write: (local: LocalRepository) => Promise<T>): Promise<T> {
  return withRepository(options, async (local) => {
    await watchFrom(local);
    return write(local);
  });
}

function change(
  number: number,
  options: CommonOptions,
  write: (local: LocalRepository) => Promise<string>,
): Promise<void> {
  return asOperator(options, async (local) => {
    await requireItem(local, number);
    print(await write(local));
  });
}

function readBody({ body, bodyFile }: TextOptions): string | undefined {
  if (bodyFile === undefined) return body;
  const text = new TextDecoder().decode(readFileSync(bodyFile === '-' ? 0 : bodyFile));
  if (/[\0\ufffd]/.test(text)) throw new UserError(`${bodyFile} is not UTF-8 text. Save it as UTF-8.`);
  return text.replace(/\r\n?/g, '\n');
}

function short(what: string, text: string, limit: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line === '' || line.length > limit) throw new UserError(`A ${what} has from 1 to ${limit} characters.`);
  return line;
}

function labelsIn(given: readonly string[]): string[] {
  return given.flatMap((names) => names.split(',')).map((name) => short('label', name, MAX_LABEL_CHARS));
}

export function taskRows(tasks: readonly TaskSummary[]): string[] {
  return columns([
    ['TASK', 'STATE', 'PROPOSAL', 'SPEND', 'TITLE'],
    ...tasks.map(({ number, state, proposal, usdCents, title }) => [
      `#${number}`,
      state,
      proposal ? `#${proposal}` : '',
      dollars(usdCents),
      oneLine(title, 80),
    ]),
  ]);
}

export function questionLines(tasks: readonly TaskSummary[]): string[] {
  return tasks.flatMap(({ number, note = '', ask }) => (ask ? [`#${number}: ${oneLine(note, 400)}`, `   ${ask}`] : []));
}

export async function list(options: CommonOptions & { all?: boolean }): Promise<void> {
  const tasks = await withRepository(options, (local) =>
    withLocalPorts(local, (ports) => listTasks(ports, options.all ? 'all' : 'open')),
  );
  show(options, { tasks }, () => {
    if (tasks.length === 0)
      return `There is no ${options.all ? '' : 'open '}task. Add one: open-autonomy tasks add "TITLE"`;
    const questions = questionLines(tasks);
    return [...taskRows(tasks), ...(questions.length > 0 ? ['', 'Waiting for you:', ...questions] : [])].join('\n');
  });
}

export function add(title: string, options: CommonOptions & TextOptions & { label: string[] }): Promise<void> {
  const task = {
    title: short('title', title, MAX_TITLE_CHARS),
    body: readBody(options) ?? '',
    labels: labelsIn(options.label),
  };
  return asOperator(options, async (local) => {
    const number = await local.asOperator.createIssue(task);
    const later = lockHolder(schedulerLock(local.checkout)) ? 'at once' : 'once `open-autonomy start` runs';
    show(
      options,
      { number },
      () => `Added #${number}. It is taken up ${later}, or now with \`open-autonomy run developer ${number}\`.`,
    );
  });
}

export function comment(number: number, words: string[], options: CommonOptions & TextOptions): Promise<void> {
  const body = readBody(options) ?? words.join(' ');
  if (body.trim() === '') throw new UserError('The comment is empty. Give its text, or --body-file.');
  return change(number, options, async (local) => {
    await local.asOperator.comment(number, body);
    const waits = parseCommand(body) && !lockHolder(schedulerLock(local.checkout));
    return `Commented on #${number}.${waits ? ' The command is carried out once `open-autonomy start` runs.' : ''}`;
  });
}

export function edit(number: number, options: CommonOptions & TextOptions & { title?: string }): Promise<void> {
  const title = options.title === undefined ? undefined : short('title', options.title, MAX_TITLE_CHARS);
  const body = readBody(options);
  if (title === undefined && body === undefined) throw new UserError('Give --title, --body or --body-file.');
  return change(number, options, async (local) => {
    await local.asOperator.editItem(number, { title, body });
    return `Edited #${number}.`;
  });
}

export function label(number: number, names: string[], options: CommonOptions): Promise<void> {
  return change(number, options, async (local) => {
    await local.asOperator.addLabels(number, labelsIn(names));
    return `Labelled #${number}.`;
  });
}

export function unlabel(number: number, names: string[], options: CommonOptions): Promise<void> {
  return change(number, options, async (local) => {
    for (const name of labelsIn(names)) await local.asOperator.removeLabel(number, name);
    return `#${number} now has ${(await requireItem(local, number)).labels.join(', ') || 'no label left'}.`;
  });
}

export function close(number: number, options: CommonOptions): Promise<void> {
  return change(number, options, async (local) => {
    await local.asOperator.closeItem(number, 'not_planned');
    return `Closed #${number}.`;
  });
}

export function reopen(number: number, options: CommonOptions): Promise<void> {
  return change(number, options, async (local) => {
    await local.asOperator.write({ type: 'reopen', item: number });
    return `Reopened #${number}.`;
  });
}
