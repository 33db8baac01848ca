import { jobKey, type Run } from '../model/repository.ts';
import { type Job, type Step, workflowKey } from '../model/runs.ts';
import type { Happening, RequestRecord } from '../model/world.ts';

type InJob = { repository: string; run: number; job: string };

/** `job` is always `workflow/job`, and `at` is the simulated time. */
export type SimulatorEvent = { at: string } & (
  | {
      type: 'activity';
      repository: string;
      actor: string;
      event: string;
      action: string | undefined;
      item: number | undefined;
      /** For a person to read, after the actor's name. */
      text: string;
      job: string | undefined;
    }
  | ({ type: 'run'; repository: string; run: number; workflow: string } & Pick<
      Run,
      'title' | 'event' | 'status' | 'conclusion'
    >)
  | ({ type: 'job' } & InJob & Pick<Job, 'status' | 'conclusion' | 'durationMs' | 'apiRequests'>)
  | ({ type: 'step' } & InJob & Step)
  | ({ type: 'log'; line: string } & InJob)
  | { type: 'request'; request: RequestRecord }
);

/** Plain values, which stay as they are while the simulation goes on. */
export function toEvent(happening: Happening, at: string): SimulatorEvent {
  if (happening.type === 'request') return { ...happening, at };
  if (happening.type === 'activity') {
    const { repository, by, event, action, item, text } = happening.activity;
    const who = { actor: by.user.login, job: by.origin.job };
    return { type: 'activity', at, repository: repository.fullName, ...who, event, action, item: item?.number, text };
  }
  const { run } = happening;
  const inRun = { at, repository: run.repository.fullName, run: run.id };
  if (happening.type === 'run') {
    const { title, event, status, conclusion } = run;
    return { type: 'run', ...inRun, workflow: workflowKey(run.path), title, event, status, conclusion };
  }
  const inJob = { ...inRun, job: jobKey(run, happening.job) };
  if (happening.type === 'log') return { type: 'log', ...inJob, line: happening.line };
  if (happening.type === 'step') return { type: 'step', ...inJob, ...happening.step };
  const { status, conclusion, durationMs, apiRequests } = happening.job;
  return { type: 'job', ...inJob, status, conclusion, durationMs, apiRequests };
}
