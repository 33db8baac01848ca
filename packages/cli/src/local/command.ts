/** The operator's commands. Each is an `/agent` comment, so the gates treat it as they do on GitHub. */
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@open-autonomy/core';
import { type Comment, type DecisionRecord, is, isHandled } from '@open-autonomy/gates';
import { readThread, viewOf } from '@open-autonomy/runtime';
import { lockHolder, type Ports, schedulerLock } from '@open-autonomy/substrate-local';
import { withEngine } from './engine.ts';
import type { EngineOptions } from './options.ts';
import { forTerminal, show } from './output.ts';
import { type Place, withLocalPorts } from './site.ts';
import { itemOf } from './tasks.ts';

const PATIENCE_MS = 120_000;

/** A proposal's commands are recorded on its task's thread. */
async function threadOf({ host }: Ports, item: number): Promise<number[]> {
  const branch = (await host.item(item))?.kind === 'pull' ? (await host.pull(item)).branch : '';
  const task = /^agent\/issue-(\d+)$/.exec(branch)?.[1];
  return task ? [item, Number(task)] : [item];
}

/** The record of the command, and all that has been decided on its thread since. */
async function recordsOf(ports: Ports, comment: Comment): Promise<DecisionRecord[]> {
  const { snapshot } = await viewOf(ports.log);
  for (const thread of await threadOf(ports, comment.item)) {
    const history = await readThread(snapshot, thread);
    const at = history.findIndex((record) => isHandled([record], comment));
    if (at >= 0) return history.slice(at);
  }
  return [];
}

export function giveCommand(item: number, words: string[], options: EngineOptions): Promise<void> {
  const post = async (place: Place): Promise<Comment> => {
    await itemOf(place, item);
    return place.asOperator.comment(item, `/agent ${words.join(' ').replace(/^\/agent\s+/, '')}`);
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
      forTerminal([reply, ...news, rest ?? ''].join('\n').trim(), item),
    );
    if (!accepted) process.exitCode = 1;
  };

  return withEngine(
    { ...options, command: 'agent', say: () => {} },
    async ({ scheduler, place }) => {
      const comment = await post(place);
      await scheduler.desk.base();
      await scheduler.hear();
      await scheduler.controlPasses();
      const queued =
        scheduler.desk.store.active().some(({ request }) => request.item) &&
        'A run is queued. It starts with `open-autonomy start`.';
      tell(await recordsOf(scheduler.desk.ports, comment), [...scheduler.faults, queued || ''].join('\n').trim());
    },
    async (_holder, place) => {
      const comment = await post(place);
      await withLocalPorts(place, async (ports) => {
        const deadline = Date.now() + PATIENCE_MS;
        let records: DecisionRecord[] = [];
        while (records.length === 0 && Date.now() < deadline && lockHolder(schedulerLock(place.checkout))) {
          await sleep(500);
          records = await recordsOf(ports, comment);
        }
        tell(records, records.length > 0 ? undefined : 'The scheduler takes it up at its next look.');
      });
    },
  );
}
