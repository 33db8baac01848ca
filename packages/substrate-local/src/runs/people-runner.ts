/** People as a runner. A run is a task that waits for them, and only they can end it. */
import type { Launch, Run, Runner, RunStatus } from '@open-autonomy/core';
import {
  codeBlock,
  hasLabel,
  type Item,
  LABEL,
  oneLine,
  paragraphs,
  readMarker,
  sameActor,
  withMarker,
} from '@open-autonomy/gates';
import { type CodeHost, HostError } from '@open-autonomy/runtime';
import { hasEnded } from './run-store.ts';

const MARKER = 'ask.v1';
export const ASK_LABELS = { done: 'ask:done', failed: 'ask:failed' } as const;

export function isAsk(id: string): boolean {
  return /^ask-\d+$/.test(id);
}

/** Closing the task without a word is no consent, so only a label makes it done. */
function toStatus({ state, labels }: Item): RunStatus {
  if (state === 'open') return hasLabel(labels, LABEL.paused) ? 'paused' : 'running';
  if (hasLabel(labels, ASK_LABELS.failed)) return 'failed';
  return hasLabel(labels, ASK_LABELS.done) ? 'done' : 'cancelled';
}

export function peopleRunner(host: CodeHost): Runner {
  function toRun(item: Item | undefined): Run | undefined {
    if (!item || !sameActor(item.author, host.self) || readMarker(item.body) !== MARKER) return undefined;
    const stored = /^`{3,}json\r?\n(.*)$/m.exec(item.body)?.[1];
    if (stored === undefined) return undefined;
    const { agent, ref, params = {} } = JSON.parse(stored) as Launch;
    return { id: `ask-${item.number}`, agent, ref, params, status: toStatus(item) };
  }

  const numberOf = (id: string): number => Number(id.slice('ask-'.length));
  const get = async (id: string): Promise<Run | undefined> =>
    isAsk(id) ? toRun(await host.item(numberOf(id))) : undefined;

  async function update(id: string, { status }: { status: RunStatus }): Promise<Run> {
    const run = await get(id);
    if (!run) throw new HostError('refused', `There is no run ${id}.`);
    if (hasEnded(run.status)) return run;
    const item = numberOf(id);
    if (status === 'paused') await host.addLabels(item, [LABEL.paused]);
    if (status === 'running') await host.removeLabel(item, LABEL.paused);
    if (status === 'done' || status === 'failed') await host.addLabels(item, [ASK_LABELS[status]]);
    if (hasEnded(status)) await host.closeItem(item, status === 'done' ? 'completed' : 'not_planned');
    return { ...run, status };
  }

  return {
    async launch({ agent, ref, params = {} }) {
      const stored = JSON.stringify({ agent, ref, params }).replace(
        /[\u2028\u2029]/g,
        (end) => `\\u${end.charCodeAt(0).toString(16)}`,
      );
      const body = paragraphs(
        `This waits for ${agent}${ref ? `, about #${ref}` : ''}.`,
        codeBlock(stored, 'json'),
        `When it is done, label this \`${ASK_LABELS.done}\` and close it, or use \`open-autonomy runs update\`.`,
      );
      const title = oneLine(`For ${agent}: ${params.ask ?? (ref ? `look at #${ref}` : 'a request')}`, 120);
      const number = await host.createIssue({ title, body: withMarker(MARKER, body), labels: [LABEL.humanRequired] });
      return { id: `ask-${number}`, agent, ref, params, status: 'running' };
    },
    get,
    list: async () =>
      (await host.items({ state: 'open', creator: host.self.login })).flatMap((item) => toRun(item) ?? []),
    update,
    cancel: async (id) => void (await update(id, { status: 'cancelled' })),
  };
}
