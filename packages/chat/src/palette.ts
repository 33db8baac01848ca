import { type COMMAND_WORDS, UserError } from '@open-autonomy/core';
import type { Operations } from './operations.ts';
import { saveExchanges } from './sessions.ts';

/** The commands that a person types. They are the person's own act, so no model sees them and nothing asks again. */

export interface PaletteEntry {
  word: string;
  /** What follows the word. */
  operands: string;
  summary: string;
  run(operations: Operations, login: string, rest: string): Promise<string>;
}

function onItem(word: (typeof COMMAND_WORDS)[number], more: string, summary: string): PaletteEntry {
  const operands = `ITEM ${more}`.trim();
  return {
    word,
    operands,
    summary,
    async run(operations, login, rest) {
      const [, item, words = ''] = /^#?(\d{1,9})(?:\s+(.*))?$/s.exec(rest) ?? [];
      if (!item)
        throw new UserError(`Write it as /${word} ${operands}. ITEM is the number of an issue or a pull request.`);
      return operations.command(login, Number(item), `${word} ${words}`.trim());
    },
  };
}

const itemStatus = onItem('status', '', '');

export const PALETTE: PaletteEntry[] = [
  {
    word: 'status',
    operands: '[ITEM]',
    summary: 'Show what waits, runs and merged',
    run: (operations, login, rest) => (rest ? itemStatus.run(operations, login, rest) : operations.describeStatus()),
  },
  onItem('approve', 'COMMIT', 'Let a change merge'),
  onItem('run', '[TEXT]', 'Start the developer'),
  onItem('answer', 'TEXT', "Answer an agent's question"),
  onItem('decide', 'TEXT', 'Give a decision'),
  onItem('retry', '[--reset]', 'Go on after a stop'),
  onItem('pause', '[repo]', 'Hold an item, or everything'),
  onItem('resume', '[repo|merges]', 'End a pause'),
  onItem('cancel', '', 'End its runs'),
  onItem('stop', '', 'End its runs, and pause it'),
  onItem('revert', '', 'Take its merge back'),
  onItem('summarize', '', 'List its decisions'),
  {
    word: 'remember',
    operands: 'TEXT',
    summary: 'Keep a note for later runs',
    run: (operations, login, rest) => operations.remember(login, rest),
  },
  {
    word: 'inspect',
    operands: 'RUN',
    summary: 'Show what a run did',
    run: (operations, _login, rest) => operations.inspect(rest),
  },
  {
    word: 'reset',
    operands: '',
    summary: 'Start this conversation afresh',
    async run({ stateDir }, login) {
      saveExchanges(stateDir, login, []);
      return 'This conversation starts afresh.';
    },
  },
];

function describePalette(): string {
  const lines = PALETTE.map(({ word, operands, summary }) => `${`/${word} ${operands}`.trim()}: ${summary}`);
  return [
    'Ask a question, describe a change, or give one of these commands. `!` works in place of `/`.',
    ...lines,
  ].join('\n');
}

/** Undefined for a message that is no command. Slack keeps `/` for itself, and Telegram may add the bot's name. */
export function runPaletteCommand(operations: Operations, login: string, text: string): Promise<string> | undefined {
  const [, word, rest = ''] = /^[/!]([a-z]*)(?:@\w+)?(?:\s+(.*))?$/is.exec(text) ?? [];
  if (word === undefined) return undefined;
  return (
    PALETTE.find((entry) => entry.word === word.toLowerCase())?.run(operations, login, rest) ??
    Promise.resolve(describePalette())
  );
}
