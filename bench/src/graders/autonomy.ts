import {
  type Actor,
  findLast,
  foldThread,
  is,
  latestWord,
  minutesBetween,
  ofKind,
  sumSpend,
  taskState,
} from '@open-autonomy/gates';
import type { Autonomy, Merge } from '../result.ts';
import type { Observation, Task } from './observe.ts';

const RETRY_CAUSES = ['ci', 'review', 'failure'];

/** Counts what people did on a task. Opening the issue, with its labels, is not counted. */
function humanTouches({ item, history, timelines }: Task): number {
  const acts = timelines.flatMap(({ comments, reviews, labelEvents }): Actor[] => [
    ...[...comments, ...reviews].map(({ author }) => author),
    ...labelEvents.filter(({ at }) => at !== item.createdAt).map(({ actor }) => actor),
  ]);
  const pushesAndMerges = history.filter(
    (record) => is(record, 'merge_gate/refused') || record.evidence.includes('merged-by:person'),
  );
  return acts.filter(({ bot }) => !bot).length + pushesAndMerges.length;
}

function findMerge(task: Task): Merge[] {
  const { item, history } = task;
  const merged = findLast(history, 'merge_gate/merged');
  if (!merged) return [];
  const retries = ofKind(history, 'dispatch/admitted').filter(({ detail }) =>
    RETRY_CAUSES.includes(detail.assignment.request.cause),
  ).length;
  const minutes = minutesBetween(item.createdAt, merged.created_at);
  return [
    {
      item: item.number,
      pull: merged.pr,
      human_touches: humanTouches(task),
      retries,
      minutes,
      usd_cents: sumSpend(history),
    },
  ];
}

/** Grades how much help the tasks needed. The grade passes when every task was merged. */
export function gradeAutonomy({ tasks, records }: Pick<Observation, 'tasks' | 'records'>): Autonomy {
  const merges = tasks.flatMap(findMerge);
  const unfinished = tasks
    .filter((task) => !merges.some(({ item }) => item === task.item.number))
    .map(({ item, history }) => ({
      item: item.number,
      state: taskState(foldThread(history)),
      reason: latestWord(foldThread(history))?.reason ?? 'No agent has worked on it.',
    }));
  const share = tasks.length === 0 ? 0 : merges.filter((merge) => merge.human_touches === 0).length / tasks.length;
  return {
    passed: tasks.length > 0 && unfinished.length === 0,
    tasks: tasks.length,
    share,
    usd_cents: sumSpend(records),
    merges,
    unfinished,
  };
}
