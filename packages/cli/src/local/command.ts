/** The operator's commands. Each is an `/agent` comment, so the gates treat it as they do on GitHub. */

import { UserError } from '@open-autonomy/core';
import { withEngine } from '@open-autonomy/engine/engine';
import type { EngineOptions } from '@open-autonomy/engine/options';
import { type LocalRepository, withLocalPorts } from '@open-autonomy/engine/repository';
import { type Comment, type DecisionRecord, is } from '@open-autonomy/gates';
import { awaitAnswer, readAnswer, replyIn } from '@open-autonomy/operator/commands';
import { lockHolder, schedulerLock } from '@open-autonomy/substrate-local';
import { show } from '../terminal/output.ts';
import { requireItem } from './tasks.ts';

export function giveCommand(item: number, words: string[], options: EngineOptions): Promise<void> {
  const post = async (local: LocalRepository): Promise<Comment> => {
    await requireItem(local, item);
    return local.asOperator.comment(item, `/agent ${words.join(' ').replace(/^\/agent\s+/, '')}`);
  };
  const tell = ([answer, ...later]: DecisionRecord[], rest?: string): void => {
    if (!answer)
      throw new UserError(`The command is saved on #${item}, but has not been carried out. ${rest ?? ''}`.trim());
    const reply = replyIn(answer);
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
        await readAnswer(scheduler.stepRunner.ports, comment),
        [...scheduler.faults, queued || ''].join('\n').trim(),
      );
    },
    async (_holder, local) => {
      const comment = await post(local);
      await withLocalPorts(local, async (ports) => {
        const records = await awaitAnswer(ports, comment, 500, () => !!lockHolder(schedulerLock(local.checkout)));
        tell(records, records.length > 0 ? undefined : 'The scheduler takes it up at its next look.');
      });
    },
  );
}
