/** The operator's commands as buttons. The rules say which apply, and these are only their words. */

import { UserError } from '@open-autonomy/core';

export interface Button {
  /** The command, as `listAcceptedCommands` spells it. */
  command: string;
  label: string;
  hint: string;
  isMain: boolean;
}

const RESETS = 'The count of attempts starts again from 0.';

/** The buttons, in the order in which they are shown. `…` stands for a person's words. */
const LABELS: [command: RegExp, label: string, hint: string][] = [
  [/^approve(?: [0-9a-f]+)?$/, 'Approve', 'Agree to what this page shows.'],
  [/^answer …$/, 'Answer', 'Send your words to the agent that asked.'],
  [/^resume$/, 'Resume', 'Let the work go on.'],
  [/^retry$/, 'Try again', 'Repeat the step that failed.'],
  [/^retry --reset$/, 'Try again with new attempts', `Repeat the step that failed. ${RESETS}`],
  [/^run …$/, 'Ask for changes', 'Send your words and your comments on lines to the developer.'],
  [/^run$/, 'Start the developer', 'Have the developer work on it.'],
  [/^run --reset$/, 'Start the developer with new attempts', `Have the developer work on it. ${RESETS}`],
  [/^resume repo$/, 'Resume the repository', 'End the pause of all agents.'],
  [/^resume merges$/, 'Allow unattended merges', 'End the suspension that followed a revert.'],
  [/^pause$/, 'Hold', 'Nothing new starts here and nothing merges, until you resume it.'],
  [/^cancel$/, 'Stop', 'End its runs now, and keep its change from going further.'],
  [/^stop$/, 'Stop and hold', 'End its runs now, and let nothing start here until you resume it.'],
  [/^revert$/, 'Revert', 'Open a pull request that takes the change back.'],
];
const GOES_ON = /^(?:approve|answer|resume|retry|run(?! …))/;

export function findLabel(command: string): string | undefined {
  return LABELS.find(([pattern]) => pattern.test(command))?.[1];
}

/** `decide` is another word for `answer`, and has no button of its own. */
export function toButtons(commands: readonly string[]): Button[] {
  const listed = LABELS.flatMap(([pattern, label, hint]) => {
    const command = commands.findLast((one) => pattern.test(one));
    return command
      ? [{ command, hint, label: /^approve /.test(command) ? `${label} ${command.slice(8)}` : label }]
      : [];
  });
  const main = listed.find(({ command }) => GOES_ON.test(command));
  return listed.map((button) => ({ ...button, isMain: button === main }));
}

/** A person's words go on a line of their own, so that they can never be taken for the command's operand. */
export function toCommand(pressed: string, text: string): string {
  if (!findLabel(pressed)) throw new UserError('That is no button of this page.');
  if (pressed.endsWith('…') && text.trim() === '') throw new UserError('Write your words first. Nothing was done.');
  return [pressed.replace(' …', ''), text.trim()].filter(Boolean).join('\n\n');
}

const ADVICE =
  /(?:\b([Cc]omment|[Rr]un) )?`(?:\/agent|open-autonomy agent (?:\d+|TASK)) ([^`]+)`( with| followed by)?/g;

/**
 * Turns the gates' advice to type a command into advice to press its button. `developer` is that agent's name. Words
 * for the developer ask for changes only where there is a proposal.
 */
export function inButtonWords(text: string, developer: string, hasProposal = false): string {
  return text.replace(ADVICE, (whole, verb: string | undefined, words: string, takesWords: string | undefined) => {
    const [word = '', ...rest] = words.split(' ');
    const command = [word === developer ? 'run' : word === 'decide' ? 'answer' : word, ...rest].join(' ');
    const worded = findLabel(`${command.split(' ', 1)[0]} …`);
    const label = (command === 'run' && takesWords && hasProposal && worded) || (findLabel(command) ?? worded);
    if (!label) return word === 'status' && !verb ? 'This page' : whole;
    return `${verb ? `${/^[A-Z]/.test(verb) ? 'P' : 'p'}ress ` : ''}**${label}**${takesWords ? ' after writing' : ''}`;
  });
}
