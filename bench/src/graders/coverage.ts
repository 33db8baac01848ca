import { foldThread, hasLabel, taskState } from '@open-autonomy/gates';
import { type Coverage, measureCoverage, type ScenarioOutcome } from '../result.ts';
import { type LiveScenario, listScenarioFiles, readLiveScenarios, type Workload } from '../workload.ts';
import type { Observation, Task } from './observe.ts';

function listFailures({ state, labels = [], evidence }: LiveScenario, task: Task | undefined): string[] {
  if (!task) return ['Its issue is not in the repository.'];
  const { item, history, timelines } = task;
  const missing = history.reduce(
    (wanted, { stage, decision }) => (wanted[0] === `${stage}/${decision}` ? wanted.slice(1) : wanted),
    evidence,
  );
  const isVisible = timelines.some(({ comments }) => comments.some(({ author }) => author.bot));
  return [
    ...(taskState(foldThread(history)) === state
      ? []
      : [`#${item.number} is ${taskState(foldThread(history))}, not ${state}.`]),
    ...(state !== 'done' || item.state === 'closed' ? [] : [`#${item.number} is still open.`]),
    ...labels
      .filter((label) => !hasLabel(item.labels, label))
      .map((label) => `#${item.number} lacks the label ${label}.`),
    ...missing.slice(0, 1).map((kind) => `The decision ${kind} is not on record in its place.`),
    ...(isVisible ? [] : [`No comment on #${item.number} says where it stands.`]),
  ];
}

/**
 * Grades the scenarios that can run on a live repository. The others need a scripted model, a clock that jumps or an
 * injected fault.
 */
export function gradeCoverage(workload: Workload, { tasks }: Pick<Observation, 'tasks'>): Coverage {
  const live = readLiveScenarios(workload).map((scenario): ScenarioOutcome => {
    const failures = listFailures(
      scenario,
      tasks.find(({ item }) => item.title === scenario.issue.title),
    );
    return { id: scenario.id, outcome: failures.length === 0 ? 'passed' : 'failed', failures };
  });
  const others = [...listScenarioFiles(workload).keys()].filter((id) => !live.some((scenario) => scenario.id === id));
  return measureCoverage([...live, ...others.map((id): ScenarioOutcome => ({ id, outcome: 'not_run', failures: [] }))]);
}
