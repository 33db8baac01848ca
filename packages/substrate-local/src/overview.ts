/** What a maintainer wants to see at a glance, from the log and the code host. */
import {
  foldThread,
  type History,
  hasLabel,
  type Item,
  is,
  latestWord,
  sumSpend,
  type TaskState,
  taskState,
} from '@open-autonomy/gates';
import { openLogView, readThreads } from '@open-autonomy/runtime';
import type { Ports } from './ports.ts';
import { ASK_LABELS } from './runs/people-runner.ts';

export interface TaskSummary {
  number: number;
  title: string;
  labels: string[];
  state: TaskState;
  /** Its proposal's number. */
  proposal: number | undefined;
  /** The latest decision's reason. */
  note: string | undefined;
  /** What a person has to do, if the task waits for one. */
  ask: string | undefined;
  usdCents: number;
}

export function summarise({ number, title, labels, state }: Item, history: History): TaskSummary {
  const thread = foldThread(history);
  const logged = hasLabel(labels, ASK_LABELS.done) && state === 'closed' ? 'done' : taskState(thread);
  const isHeld = thread.lastMove && is(thread.lastMove, 'merge_gate/blocked');
  const ask = thread.stint.stop?.next_action ?? (isHeld && 'It merges once that is put right.');
  return {
    number,
    title,
    labels,
    state: state === 'closed' && logged !== 'done' ? 'rejected' : logged,
    proposal: thread.branch.pulls.at(-1),
    note: latestWord(thread)?.reason,
    ask: (state === 'open' && ask) || undefined,
    usdCents: sumSpend(history),
  };
}

/** Lists the tasks. A proposal that has a task is shown with it, and one that has none is its own thread. */
export async function listTasks({ host, log }: Ports, state: 'open' | 'all'): Promise<TaskSummary[]> {
  const [items, { snapshot }] = await Promise.all([host.items({ state }), openLogView(log)]);
  const threads = await readThreads(
    snapshot,
    items.map(({ number }) => number),
  );
  return items
    .filter(({ kind, number }) => kind === 'issue' || threads.get(number)?.length)
    .map((item) => summarise(item, threads.get(item.number) ?? []))
    .sort((one, other) => one.number - other.number);
}
