import { join } from 'node:path';
import type { Operations } from '@open-autonomy/chat';
import { describeError, UserError } from '@open-autonomy/core';
import { withEngine } from '@open-autonomy/engine/engine';
import {
  findRepoPause,
  inertMarkdown,
  is,
  isMemoryFull,
  LABEL,
  type LogIndex,
  MEMORY_FULL,
  mayWrite,
  NOTE_CHARS,
  noteDrafts,
  plainTitle,
  redact,
  standingText,
} from '@open-autonomy/gates';
import { appendRecords, openLogView } from '@open-autonomy/runtime';
import { jobStore, lockHolder, schedulerLock } from '@open-autonomy/substrate-local';
import pLimit from 'p-limit';
import { awaitAnswer, replyIn, requireHead, writerFor } from './commands.ts';
import { type RepositoryConnection, type RepositoryOptions, withConnection } from './connection.ts';
import { describeRun } from './transcripts.ts';
import { listWaiting } from './waiting.ts';

export interface Operated {
  operations: Operations;
  connection: RepositoryConnection;
  /** `operations.command`, with how it ended. */
  give(...command: Parameters<Operations['command']>): Promise<Reply>;
  /** Where this machine runs the agents: whether anything carries their work out, and how to have it done. */
  isWorking(): boolean;
  goOn(): void;
  /** Cancels a run on this machine that has no item to give a command on. */
  stopRun(id: string): void;
}

export interface Reply {
  outcome: 'done' | 'refused' | 'saved';
  text: string;
}

const POLL_MS = { here: 2000, github: 60_000 };
const ANSWER_POLL_MS = { here: 300, github: 3000 };

export async function readRepoPause(
  { base, host }: RepositoryConnection,
  index: LogIndex,
): Promise<string | undefined> {
  const [{ installation }, carriers] = await Promise.all([
    base(),
    host.items({ state: 'all', label: LABEL.repoPaused }),
  ]);
  return findRepoPause(
    { ...installation, index, wording: host.wording },
    carriers.map(({ number }) => number),
  );
}

async function describeStatus(connection: RepositoryConnection): Promise<string> {
  const [{ index }, { installation }] = await Promise.all([openLogView(connection.log), connection.base()]);
  const repoPause = await readRepoPause(connection, index);
  const text = standingText({
    ...installation,
    index,
    repoPause,
    wording: connection.host.wording,
    now: new Date().toISOString(),
  });
  return text.replace(/^### (.*)\n/gm, '$1').replaceAll('**', '');
}

export async function rememberNote({ log, base }: RepositoryConnection, login: string, text: string): Promise<string> {
  if (text.trim() === '' || text.length > NOTE_CHARS)
    throw new UserError(`A note has from 1 to ${NOTE_CHARS} characters.`);
  await appendRecords(log, (await base()).installation, login, (index) => {
    if (isMemoryFull(index)) throw new UserError(MEMORY_FULL);
    return noteDrafts(index, { text, source: login, isApproved: true });
  });
  return 'Later runs will be shown this note.';
}

/**
 * Gives `use` the repository's operations. If the agents run on this machine and no scheduler is running, one is
 * started until all that follows from a command is done. Others are then told that `options.command` holds its lock.
 */
export function withOperations<T>(
  options: RepositoryOptions & { command: string },
  signal: AbortSignal,
  use: (operated: Operated) => Promise<T>,
): Promise<T> {
  return withConnection(options, async (connection) => {
    const { host, local } = connection;
    const place = local?.name === 'local-git' ? 'here' : 'github';
    const [oneAtATime, closing] = [pLimit(1), new AbortController()];
    const halt = AbortSignal.any([signal, closing.signal]);
    const work = (): Promise<void> =>
      withEngine(
        { ...options, env: [], say: () => {} },
        ({ scheduler }) => scheduler.work({ signal: halt, crons: false, untilIdle: true }),
        async () => {},
      );

    const give: Operated['give'] = async (login, item, words, sha) => {
      if (!(await host.item(item))) throw new UserError(`There is no #${item}.`);
      if (sha) await requireHead(connection, item, sha);
      const comment = await (await writerFor(connection, login)).comment(item, `/agent ${words}`);
      let fault = '';
      if (local) {
        oneAtATime(work).catch((error: unknown) => {
          fault = describeError(error);
        });
      }
      const [record] = await awaitAnswer(connection, comment, ANSWER_POLL_MS[place], () => !fault && !halt.aborted);
      return record
        ? { outcome: is(record, 'control/refused') ? 'refused' : 'done', text: replyIn(record).replaceAll('**', '') }
        : {
            outcome: 'saved',
            text: `The command is saved on #${item}, but has not been carried out yet. ${fault}`.trim(),
          };
    };
    const command: Operations['command'] = async (...given) => (await give(...given)).text;
    const isWorking = (): boolean =>
      !local || oneAtATime.activeCount > 0 || !!lockHolder(schedulerLock(local.checkout));
    const goOn = (): void => void oneAtATime(work).catch((error: unknown) => console.error(describeError(error)));

    const stopRun = (id: string): void => {
      const store = jobStore(connection.stateDir);
      if (store.get(id)) store.setWish(id, 'cancelled');
      goOn();
    };

    const operations: Operations = {
      name: connection.name,
      stateDir: join(connection.stateDir, 'chat'),
      pollMs: POLL_MS[place],
      installation: async () => (await connection.base()).installation,
      mayWrite: async (login) => mayWrite(await host.access(login)),
      describeStatus: () => describeStatus(connection),
      listWaiting: () => listWaiting(connection),
      command,
      async fileTask(login, { title, body }) {
        // Make the text harmless, because a model wrote it and it is posted in a maintainer's name.
        const task = { title: plainTitle(redact(title)), body: inertMarkdown(redact(body)), labels: [] };
        const number = await (await writerFor(connection, login)).createIssue(task);
        return `Filed #${number}. ${await command(login, number, 'run')}`;
      },
      remember: (login, text) => rememberNote(connection, login, text),
      inspect: (run) => describeRun(connection, run),
      answer: async (question) =>
        (await import('./answer.ts')).answerQuestion(connection, question, await describeStatus(connection)),
    };
    try {
      return await use({ operations, connection, give, isWorking, goOn, stopRun });
    } catch (error) {
      closing.abort();
      throw error;
    } finally {
      if (oneAtATime.activeCount > 0 && !halt.aborted)
        console.error(
          'Finishing the work that was started. Ctrl-C stops it, and `open-autonomy start` goes on from there.',
        );
      await oneAtATime(async () => {});
    }
  });
}
