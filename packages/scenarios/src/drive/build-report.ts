import { type PullReport, REPORT_VERSION, type Report, type RunReport } from '../result.ts';
import { budgetOfRun, findBase, type Issue, type Pull, type Run, type State } from '../state.ts';

function toIssue({ number, title, author, state, body, labels, comments }: Issue | Pull): Report['issues'][number] {
  const said = comments.map((comment) => ({ author: comment.author, body: comment.body }));
  return { number, title, author, state, body: body ?? '', labels, comments: said };
}

function toPull(pull: Pull, { statuses, git }: State): PullReport {
  const onHead = statuses.filter(({ sha }) => sha === pull.headSha);
  return {
    ...toIssue(pull),
    head: pull.head,
    base: pull.base,
    head_sha: pull.headSha,
    merged: pull.merged,
    reviews: pull.reviews.map(({ author, state, body }) => ({ author, state, body })),
    statuses: Object.fromEntries(onHead.map(({ context, state }) => [context, state])),
    diff: git.diff(findBase(pull), pull.headSha),
  };
}

function toRun({ id, workflow, event, conclusion, jobs }: Run): RunReport {
  const jobReports = jobs.map((job) => ({
    id: job.id,
    conclusion: job.conclusion,
    api_requests: job.apiRequests,
    duration_ms: Math.round(job.durationMs),
    log: job.log,
  }));
  return { id, workflow, event, conclusion, jobs: jobReports };
}

type Outcome = Pick<Report, 'id' | 'description' | 'failures' | 'repository' | 'model' | 'duration_ms' | 'timeline'>;

export function buildReport(state: State, { id, timeline, ...outcome }: Outcome): Report {
  return {
    schema: REPORT_VERSION,
    id,
    passed: outcome.failures.length === 0,
    ...outcome,
    issues: state.issues.map(toIssue),
    pulls: state.pulls.map((pull) => toPull(pull, state)),
    runs: state.runs.map(toRun),
    model_runs: state.modelRuns.map((run) => {
      const { agent, item, requests, prompt } = run;
      return { agent, item, requests, prompt, usd_cents: budgetOfRun(state, run)?.usdCents ?? 0 };
    }),
    decisions: state.decisions,
    timeline,
  };
}
