/** Whatever a person asks for becomes an `/agent` comment, so the gates treat it as they do on GitHub. */

import { setTimeout as sleep } from 'node:timers/promises';
import { POLICY_PATH, UserError } from '@open-autonomy/core';
import {
  type Comment,
  type DecisionRecord,
  findAnswer,
  findProposal,
  foldThread,
  maySpeakForOthers,
  mayWrite,
  sameActor,
  sameHeads,
  shortSha,
  writeOnBehalf,
} from '@open-autonomy/gates';
import { type CodeHost, openLogView, readThread, readThreadState } from '@open-autonomy/runtime';
import { type Ports, watchFrom } from '@open-autonomy/substrate-local';
import type { RepositoryConnection } from './connection.ts';

const PATIENCE_MS = 120_000;

/** The threads that may record a command on this item. A proposal's commands are recorded on its task's thread. */
async function findThreads({ host }: Ports, item: number): Promise<number[]> {
  const branch = (await host.item(item))?.kind === 'pull' ? (await host.pull(item)).branch : '';
  const task = /^agent\/issue-(\d+)$/.exec(branch)?.[1];
  return task ? [item, Number(task)] : [item];
}

/** The record of the command, and all that has been decided on its thread since. */
export async function readAnswer(ports: Ports, comment: Comment): Promise<DecisionRecord[]> {
  const snapshot = await ports.log.snapshot();
  for (const thread of await findThreads(ports, comment.item)) {
    const history = await readThread(snapshot, thread);
    const answer = findAnswer(foldThread(history), comment);
    if (answer) return history.slice(history.indexOf(answer));
  }
  return [];
}

/** Waits for the records that answer a command. Empty if nothing has taken it up in time. */
export async function awaitAnswer(
  ports: Ports,
  comment: Comment,
  pauseMs: number,
  mayCome: () => boolean,
): Promise<DecisionRecord[]> {
  const deadline = Date.now() + PATIENCE_MS;
  let records: DecisionRecord[] = [];
  while (records.length === 0 && Date.now() < deadline && mayCome()) {
    await sleep(pauseMs);
    records = await readAnswer(ports, comment);
  }
  return records;
}

export function replyIn({ effects, reason }: DecisionRecord): string {
  return effects.findLast((effect) => effect.type === 'comment')?.body ?? reason;
}

/**
 * Throws unless the proposal still holds the change that the person read at `sha`. One that was only brought up to date
 * does.
 */
export async function requireHead({ host, log }: Ports, item: number, sha: string): Promise<void> {
  const { snapshot, index } = await openLogView(log);
  const number = findProposal(index, item)?.pr;
  const pull = number ? await host.pull(number) : undefined;
  if (pull?.state !== 'open' || !sameHeads(await readThreadState(snapshot, item), pull.headSha).includes(sha))
    throw new UserError(`${shortSha(sha)} is no longer the proposal for #${item}, so nothing was done.`);
}

/** Posts as that person. On GitHub the comment names them, and the job that obeys it checks their access again. */
export async function writerFor(
  { host, local, base }: RepositoryConnection,
  login: string,
): Promise<Pick<CodeHost, 'comment' | 'createIssue'>> {
  if (local) await watchFrom(local);
  if (sameActor(host.self, { login })) return host;
  if (local?.writeAs) return local.writeAs(login);
  if (!mayWrite(await host.access(login))) throw new UserError(`${login} has no write access.`);
  if (!maySpeakForOthers((await base()).installation.policy, host.self, await host.access(host.self.login)))
    throw new UserError(
      `${host.self.login} may not give commands for others. Name that account as \`chat.login\` in ${POLICY_PATH}.`,
    );
  return {
    comment: (item, body) => host.comment(item, writeOnBehalf(login, body)),
    createIssue: (issue) => host.createIssue({ ...issue, body: writeOnBehalf(login, issue.body) }),
  };
}
