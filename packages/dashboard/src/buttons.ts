/** The operator's commands as buttons. The rules say which apply, and these are only their words. */

import { UserError } from '@open-autonomy/core';

export interface Button {
  /** The command, as `listAcceptedCommands` spells it. */
  command: string;
  label: string;
  isMain: boolean;
}

/** The buttons' labels, in the order in which they are shown. `…` stands for a person's words. */
const LABELS: [command: RegExp, label: string][] = [
  [/^approve(?: [0-9a-f]+)?$/, 'Approve'],
  [/^answer …$/, 'Answer'],
  [/^resume$/, 'Resume'],
  [/^retry$/, 'Try again'],
  [/^retry --reset$/, 'Try again with new attempts'],
  [/^run …$/, 'Ask for changes'],
  [/^run$/, 'Start the developer'],
  [/^run --reset$/, 'Start the developer with new attempts'],
  [/^resume repo$/, 'Resume the repository'],
  [/^resume merges$/, 'Allow unattended merges'],
  [/^pause$/, 'Hold'],
  [/^cancel$/, 'Stop'],
  [/^stop$/, 'Stop and hold'],
  [/^revert$/, 'Revert'],
];
const GOES_ON = /^(?:approve|answer|resume|retry|run(?! …))/;

export function findLabel(command: string): string | undefined {
  return LABELS.find(([pattern]) => pattern.test(command))?.[1];
}

/** `decide` is another word for `answer`, and has no button of its own. */
export function toButtons(commands: readonly string[], isQuestion: boolean): Button[] {
  const listed = LABELS.flatMap(([pattern, label]) => {
    const command = commands.findLast((one) => pattern.test(one));
    return command ? [{ command, label: /^approve /.test(command) ? `${label} ${command.slice(8)}` : label }] : [];
  });
  const main = listed.find(({ command }) => GOES_ON.test(command) && (isQuestion || command !== 'answer …'));
  return listed.map((button) => ({ ...button, isMain: button === main }));
}

/** A person's words go on a line of their own, so that they can never be taken for the command's operand. */
export function toCommand(pressed: string, text: string): string {
  if (!findLabel(pressed)) throw new UserError('That is no button of this page.');
  if (pressed.endsWith('…') && text.trim() === '') throw new UserError('Write your words first. Nothing was done.');
  return [pressed.replace(' …', ''), text.trim()].filter(Boolean).join('\n\n');
}

const ADVICE = /(?:\b([Cc]omment|[Rr]un) )?`(?:\/agent|open-autonomy agent (?:\d+|TASK)) ([^`]+)`/g;

/** Turns the gates' advice to type a command into advice to press its button. `developer` is that agent's name. */
export function inButtonWords(text: string, developer: string): string {
  return text.replace(ADVICE, (whole, verb: string | undefined, words: string) => {
    const [word = '', ...rest] = words.split(' ');
    const command = [word === developer ? 'run' : word === 'decide' ? 'answer' : word, ...rest].join(' ');
    const label = findLabel(command) ?? findLabel(`${command.split(' ', 1)[0]} …`);
    if (!label) return word === 'status' && !verb ? 'This page' : whole;
    return `${verb ? `${/^[A-Z]/.test(verb) ? 'P' : 'p'}ress ` : ''}**${label}**`;
  });
}
