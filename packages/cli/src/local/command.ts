/** The operator's commands. Each is an `/agent` comment, so the gates treat it as they do on GitHub. */
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@open-autonomy/core';
import { type Comment, type DecisionRecord, is, isHandled } from '@open-autonomy/gates';
import { openLogView, readThread } from '@open-autonomy/runtime';
import { lockHolder, type Ports, schedulerLock } from '@open-autonomy/substrate-local';
import type { EngineOptions } from '../commands/options.ts';
import { withEngine } from '../engine/engine.ts';
import { type LocalRepository, withLocalPorts } from '../engine/repository.ts';
import { show } from '../terminal/output.ts';
import { requireItem } from './tasks.ts';

const PATIENCE_MS = 120_000;

/** A proposal's commands are recorded on its task's thread. */
async function findThreads({ host }: Ports, item: number): Promise<number[]> {
  const branch = (await host.item(item))?.kind === 'pull' ? (await host.pull(item)).branch : '';
  const task = /^agent\/issue-(\d+)$/.exec(branch)?.[1];
  return task ? [item, Number(task)] : [item];
}

/** The record of the command, and all that has been decided on its thread since. */
async function readRecords(ports: Ports, comment: Comment): Promise<DecisionRecord[]> {
  const { snapshot } = await openLogView(ports.log);
  for (const thread of await findThreads(ports, comment.item)) {
    const history = await readThread(snapshot, thread);
    const at = history.findIndex((record) => isHandled([record], comment));
    if (at >= 0) return history.slice(at);
  }
  return [];
}

export function giveCommand(item: number, words: string[], options: EngineOptions): Promise<void> {
  const post = async (local: LocalRepository): Promise<Comment> => {
    await requireItem(local, item);
    return local.asOperator.comment(item, `/agent ${words.join(' ').replace(/^\/agent\s+/, '')}`);
  };
  const tell = ([answer, ...later]: DecisionRecord[], rest?: string): void => {
    if (!answer)
      throw new UserError(`The command is saved on #${item}, but has not been carried out. ${rest ?? ''}`.trim());
    const reply = answer.effects.findLast((effect) => effect.type === 'comment')?.body ?? answer.reason;
    const accepted = !is(answer, 'control/refused');
    const news = later
      .filter((record) => is(record, 'merge_gate/merged', 'merge_gate/blocked'))
      .map(({ reason }) => reason);
    show(options, { accepted, reply, decisions: [answer, ...later] }, () =>
      [reply, ...news, rest ?? ''].join('\n').trim(),
    );
    if (!accepted) process.exitCode = 1;
  };

  return withEngine(
    { ...options, command: 'agent', say: () => {} },
    async ({ scheduler, local }) => {
      const comment = await post(local);
      await scheduler.stepRunner.base();
      await scheduler.hear();
      await scheduler.controlPasses();
      const queued =
        scheduler.stepRunner.store.active().some(({ request }) => request.item) &&
        'A run is queued. It starts with `open-autonomy start`.';
      tell(
        await readRecords(scheduler.stepRunner.ports, comment),
        [...scheduler.faults, queued || ''].join('\n').trim(),
      );
    },
    async (_holder, local) => {
      const comment = await post(local);
      await withLocalPorts(local, async (ports) => {
        const deadline = Date.now() + PATIENCE_MS;
        let records: DecisionRecord[] = [];
        while (records.length === 0 && Date.now() < deadline && lockHolder(schedulerLock(local.checkout))) {
          await sleep(500);
          records = await readRecords(ports, comment);
        }
        tell(records, records.length > 0 ? undefined : 'The scheduler takes it up at its next look.');
      });
    },
  );
}
