import { COMMAND_WORDS, type CommandWord, OPERATOR_COMMANDS, UserError } from '@open-autonomy/core';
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

function onItem(word: CommandWord): PaletteEntry {
  const { operands: more, summary } = OPERATOR_COMMANDS[word];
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

/** The commands that need no item. */
const OF_REPOSITORY: Partial<Record<CommandWord, Partial<PaletteEntry>>> = {
  status: {
    operands: '[ITEM]',
    summary: 'Show what waits, runs and merged',
    run: (operations, login, rest) =>
      rest ? onItem('status').run(operations, login, rest) : operations.describeStatus(),
  },
  remember: { operands: 'TEXT', run: (operations, login, rest) => operations.remember(login, rest) },
};

export const PALETTE: PaletteEntry[] = [
  ...COMMAND_WORDS.filter((word) => !OPERATOR_COMMANDS[word].sameAs).map((word) => ({
    ...onItem(word),
    ...OF_REPOSITORY[word],
  })),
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

/**
 * Runs a typed command, or gives undefined if the message is none. `!` works too, since Slack keeps `/` for itself, and
 * Telegram may add the bot's name.
 */
export function runPaletteCommand(operations: Operations, login: string, text: string): Promise<string> | undefined {
  const [, word, rest = ''] = /^[/!]([a-z]*)(?:@\w+)?(?:\s+(.*))?$/is.exec(text) ?? [];
  if (word === undefined) return undefined;
  return (
    PALETTE.find((entry) => entry.word === word.toLowerCase())?.run(operations, login, rest) ??
    Promise.resolve(describePalette())
  );
}
