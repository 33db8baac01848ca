import { join } from 'node:path';
import { type RunStatus, readIfThere, UserError } from '@open-autonomy/core';
import type { CommonOptions } from '@open-autonomy/engine/options';
import { withRepository } from '@open-autonomy/engine/repository';
import { oneLine } from '@open-autonomy/gates';
import {
  isAsk,
  jobStore,
  localRunner,
  lockHolder,
  OUTPUT_FILE,
  peopleRunner,
  type StoredJob,
  schedulerLock,
  toRun,
} from '@open-autonomy/substrate-local';
import { columns, print, show } from '../terminal/output.ts';

function described(stored: StoredJob): object {
  const { id, folder, end, progress } = stored;
  return { ...toRun(stored), step: progress?.step, askedAt: new Date(Number(id)).toISOString(), end, folder };
}

const STATUS_WORDS: Record<RunStatus, string> = {
  running: 'is running',
  paused: 'is paused',
  done: 'is done',
  failed: 'has failed',
  cancelled: 'was cancelled',
};

export function describeStatusOfRun(status: RunStatus): string {
  return STATUS_WORDS[status];
}

export function describeState(stored: StoredJob): string {
  const { status } = toRun(stored);
  return status === 'running' && !stored.progress ? 'queued' : status;
}

export function list(options: CommonOptions & { limit: number }): Promise<void> {
  return withRepository(options, async ({ stateDir, host }) => {
    const stored = jobStore(stateDir).recent(options.limit);
    const asks = await peopleRunner(host).list();
    const rows = [
      ...asks.map(({ id, agent, ref, status }) => [id, agent, ref ? `#${ref}` : '', status, 'It waits for a person.']),
      ...stored.map((one) => {
        const { id, agent, ref } = toRun(one);
        return [id, agent, ref ? `#${ref}` : '', describeState(one), oneLine(one.end?.detail ?? '', 100)];
      }),
    ];
    show(options, { runs: [...asks, ...stored.map(described)] }, () =>
      rows.length === 0 ? 'Nothing has run yet.' : columns([['RUN', 'AGENT', 'TASK', 'STATE', ''], ...rows]).join('\n'),
    );
  });
}

export function showRun(id: string, options: CommonOptions): Promise<void> {
  return withRepository(options, async ({ stateDir }) => {
    const stored = jobStore(stateDir).get(id);
    if (!stored) throw new UserError(`There is no run ${id}. List them with \`open-autonomy runs\`.`);
    const log = readIfThere(join(stored.folder, OUTPUT_FILE)) ?? '';
    const heading = `${toRun(stored).agent}: ${describeState(stored)}. ${stored.end?.detail ?? ''}`.trim();
    show(options, { ...described(stored), log }, () => `${heading}\n\n${log}\nIts files are in ${stored.folder}`);
  });
}

export function update(id: string, status: RunStatus, options: CommonOptions): Promise<void> {
  return withRepository(options, async ({ stateDir, host, asOperator, checkout }) => {
    const runner = isAsk(id) ? peopleRunner(host) : localRunner(jobStore(stateDir), asOperator.self);
    const run = await runner.update(id, { status });
    if (run.status !== status)
      throw new UserError(`Run ${id} has already ended: it ${describeStatusOfRun(run.status)}.`);
    const later = !isAsk(id) && !lockHolder(schedulerLock(checkout)) ? ' This takes effect once a scheduler runs.' : '';
    print(`Run ${id} ${describeStatusOfRun(status)}.${later}`);
  });
}
