import { quote, UserError } from '@open-autonomy/core';
import { judgeNote } from '@open-autonomy/gates';
import { type RepositoryOptions, withConnection } from '@open-autonomy/operator/connection';
import { rememberNote } from '@open-autonomy/operator/operations';
import { appendRecords, openLogView } from '@open-autonomy/runtime';
import { print, show } from '../terminal/output.ts';

export function listMemory(options: RepositoryOptions): Promise<void> {
  return withConnection(options, async ({ log }) => {
    const { memory } = (await openLogView(log)).index;
    const lines = memory.map(
      ({ id, text, source, at, isApproved }) =>
        `${id}  ${text}\n          From ${source}, ${at.slice(0, 10)}.${isApproved ? '' : ` Not used until: open-autonomy memory approve ${id}`}`,
    );
    const notes = memory.map(({ isApproved, ...note }) => ({ ...note, approved: isApproved }));
    show(
      options,
      { notes },
      () => lines.join('\n') || 'There is no note yet. Add one: open-autonomy memory add "TEXT"',
    );
  });
}

export function addMemory(text: string, options: RepositoryOptions): Promise<void> {
  return withConnection(options, async (connection) =>
    print(await rememberNote(connection, connection.host.self.login, text)),
  );
}

export function judgeMemory(decision: 'approved' | 'forgotten', id: string, options: RepositoryOptions): Promise<void> {
  return withConnection(options, async ({ log, base, host }) => {
    await appendRecords(log, (await base()).installation, host.self.login, ({ memory }) => {
      if (!memory.some((note) => note.id === id))
        throw new UserError(`There is no note ${quote(id)}. \`open-autonomy memory list\` shows their ids.`);
      return [judgeNote(decision, id, host.self.login)];
    });
    print(`The note is ${decision}.`);
  });
}
