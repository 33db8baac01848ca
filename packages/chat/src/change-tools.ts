import { COMMAND_WORDS, having, positive } from '@open-autonomy/core';
import { NOTE_CHARS, textUpTo } from '@open-autonomy/gates';
import type { GivenTool } from '@open-autonomy/runtime';
import type { Operations } from './operations.ts';

/** All that a model can change from a conversation. The gateway asks the person before each call. */

/** A person must be able to read all that they allow, in a few messages. */
const MAX_TASK_CHARS = 4000;

export function changeTools(operations: Operations, login: string): GivenTool[] {
  return [
    {
      name: 'file_task',
      description:
        'File a task and start the developer on it. This is the only way to change code. The change passes the checks, the review and the merge gate like any other.',
      parameters: having({
        title: textUpTo(200),
        body: textUpTo(MAX_TASK_CHARS, 'What should be true afterwards, and where to start'),
      }),
      describeChange: ({ title, body }: { title: string; body: string }) =>
        `File this task, and start the developer on it:\n${title}\n\n${body}`,
      use: (task: { title: string; body: string }) => operations.fileTask(login, task),
    },
    {
      name: 'give_command',
      description: `Give an operator's command on an issue, as the person you talk to. It starts with one of: ${COMMAND_WORDS.join(', ')}.`,
      parameters: having({ item: positive, command: textUpTo(MAX_TASK_CHARS) }),
      describeChange: ({ item, command }: { item: number; command: string }) =>
        `Give this command on #${item}, in your name:\n${command}`,
      use: ({ item, command }: { item: number; command: string }) => operations.command(login, item, command),
    },
    {
      name: 'remember',
      description: 'Keep a short note about this repository for later runs.',
      parameters: having({ note: textUpTo(NOTE_CHARS) }),
      describeChange: ({ note }: { note: string }) => `Show this note to later runs:\n${note}`,
      use: ({ note }: { note: string }) => operations.remember(login, note),
    },
  ];
}
