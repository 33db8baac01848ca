/** The words after `/agent`. The gates, the terminal, chat and the profile's rules all read this one table. */

export interface OperatorCommand {
  /** What follows the word, for help. */
  operands: string;
  summary: string;
  /**
   * What the words after the command are. `own`: its operand, or why work halts. `task`: text for the next run.
   * `answer`: the same, and news for the triager too. Otherwise they are a remark, which holds a merge.
   */
  words?: 'own' | 'task' | 'answer';
  /**
   * Only a person may give the command. A trusted bot can halt work, start it and ask about it, but not lift or answer.
   */
  needsPerson?: true;
  /** The command changes nothing about the item's work. */
  isAside?: true;
  /** The command for which this word is an alias. No help lists an alias. */
  sameAs?: string;
  /** An agent may have this word as its name, and then the word starts that agent. */
  yieldsToAgent?: true;
}

const COMMANDS = {
  status: { operands: '', summary: 'Show where it stands', isAside: true },
  approve: { operands: 'COMMIT', summary: 'Let a change merge', words: 'own', needsPerson: true },
  run: { operands: '[TEXT]', summary: 'Start the developer', words: 'task' },
  continue: { operands: '[TEXT]', summary: 'Start the developer', words: 'task', sameAs: 'run' },
  answer: { operands: 'TEXT', summary: "Answer an agent's question", words: 'answer', needsPerson: true },
  decide: { operands: 'TEXT', summary: 'Give a decision', words: 'answer', needsPerson: true },
  retry: { operands: '[--reset]', summary: 'Go on after a stop', words: 'task', needsPerson: true },
  pause: { operands: '[repo]', summary: 'Hold an item, or everything', words: 'own' },
  resume: { operands: '[repo|merges]', summary: 'End a pause', words: 'own', needsPerson: true },
  cancel: { operands: '', summary: 'End its runs', words: 'own' },
  stop: { operands: '', summary: 'End its runs, and pause it', words: 'own' },
  revert: { operands: '', summary: 'Take its merge back', needsPerson: true, yieldsToAgent: true },
  summarize: { operands: '', summary: 'List its decisions', isAside: true },
  remember: {
    operands: 'TEXT',
    summary: 'Keep a note for later runs',
    needsPerson: true,
    isAside: true,
    yieldsToAgent: true,
  },
} satisfies Record<string, OperatorCommand>;

export type CommandWord = keyof typeof COMMANDS;
export const OPERATOR_COMMANDS: Record<CommandWord, OperatorCommand> = COMMANDS;
export const COMMAND_WORDS = Object.keys(COMMANDS) as CommandWord[];

export function findCommand(word: string | undefined): (OperatorCommand & { word: CommandWord }) | undefined {
  const known = COMMAND_WORDS.find((one) => one === word);
  return known && { ...OPERATOR_COMMANDS[known], word: known };
}
