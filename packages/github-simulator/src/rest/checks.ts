import { checkRunsOn, latestStatuses, listBranchesWith, setStatus, toCheckRun } from '../hosting/checks.ts';
import { ApiError, notFound } from '../model/errors.ts';
import type { CheckRun } from '../model/items.ts';
import { type Call, countedList, created, list, paged, query, type Route, route } from './route.ts';
import { apiUrl, repositoryShape } from './shapes/accounts.ts';
import { checkRunShape, simpleStatusShape, statusShape } from './shapes/commits.ts';

const CONCLUSIONS = ['action_required', 'cancelled', 'failure', 'neutral', 'success', 'skipped', 'timed_out'];

export async function commitNamed({ repository }: Call, name: string): Promise<string> {
  const sha = await repository.git.resolve(name === 'HEAD' ? repository.defaultBranch : name);
  if (!sha) throw new ApiError(422, `No commit found for SHA: ${name}`);
  return sha;
}

function findCheckRun(call: Call): CheckRun {
  const { runs, checkRuns } = call.repository;
  const all = [...checkRuns, ...runs.flatMap((run) => run.jobs.map((job) => toCheckRun(run, job)))];
  return all.find(({ id }) => id === Number(call.param('check_run_id'))) ?? notFound();
}

async function updateCheckRun(call: Call, check: CheckRun): Promise<CheckRun> {
  const { body, world, repository, by } = call;
  const output = body.object('output');
  check.conclusion = body.oneOf('conclusion', CONCLUSIONS) ?? check.conclusion;
  const status = body.oneOf('status', ['queued', 'in_progress', 'completed']) ?? check.status;
  if (status === 'completed' && !check.conclusion) body.missing('conclusion');
  check.status = check.conclusion ? 'completed' : status;
  check.completedAt = check.conclusion ? world.clock.stamp() : null;
  if (output) {
    const text = output.text('text') ?? null;
    check.output = { title: output.text('title') ?? null, summary: output.required('summary'), text };
  }
  if (!repository.checkRuns.includes(check)) repository.checkRuns.push(check);
  // Announce a finished check run. Only those made through this API send the event, and the jobs of Actions do not.
  if (check.conclusion)
    await world.announce({
      repository,
      by,
      event: 'check_run',
      action: 'completed',
      text: `completed the check ${check.name}`,
      async payload() {
        const [branch = null] = await listBranchesWith(repository, check.sha);
        return { check_run: { ...checkRunShape(call, check), check_suite: { id: check.id, head_branch: branch } } };
      },
    });
  return check;
}

async function combinedStatus(call: Call): Promise<unknown> {
  const sha = await commitNamed(call, call.param('ref'));
  const statuses = latestStatuses(call.repository, sha);
  const has = (...states: string[]): boolean => statuses.some(({ state }) => states.includes(state));
  return paged(call, statuses, (page) => ({
    state: has('failure', 'error') ? 'failure' : has('pending') || statuses.length === 0 ? 'pending' : 'success',
    sha,
    total_count: statuses.length,
    statuses: page.map((status) => simpleStatusShape(call, status)),
    repository: repositoryShape(call),
    commit_url: apiUrl(call, `/commits/${sha}`),
    url: apiUrl(call, `/commits/${sha}/status`),
  }));
}

export const checkRoutes: Route[] = [
  route('POST /statuses/{sha}', 'statuses:write', async (call) => {
    const { body } = call;
    const status = await setStatus(call.world, call.repository, call.by, {
      sha: await commitNamed(call, call.param('sha')),
      state: body.oneOf('state', ['pending', 'success', 'failure', 'error']) ?? body.missing('state'),
      context: body.text('context') ?? 'default',
      description: body.text('description') ?? null,
      targetUrl: body.text('target_url') ?? null,
    });
    return created(statusShape(call, status));
  }),
  route('GET /commits/{ref+}/status', 'statuses:read', combinedStatus),
  route('GET /commits/{ref+}/statuses', 'statuses:read', async (call) => {
    const sha = await commitNamed(call, call.param('ref'));
    const statuses = call.repository.statuses.filter((status) => status.sha === sha).reverse();
    return list(call, statuses, (status) => statusShape(call, status));
  }),
  route('GET /commits/{ref+}/check-runs', 'checks:read', async (call) => {
    const [name, status] = [query(call, 'check_name'), query(call, 'status')];
    const checks = checkRunsOn(call.repository, await commitNamed(call, call.param('ref')))
      .filter((check) => (!name || check.name === name) && (!status || check.status === status))
      .reverse();
    return countedList(call, 'check_runs', checks, (check) => checkRunShape(call, check));
  }),
  route('POST /check-runs', 'checks:write', async (call) => {
    if (call.by.user.type !== 'Bot') throw new ApiError(403, 'You must authenticate via a GitHub App.');
    const check = await updateCheckRun(call, {
      id: call.world.nextId(),
      sha: await commitNamed(call, call.body.required('head_sha')),
      name: call.body.required('name'),
      status: 'queued',
      conclusion: null,
      startedAt: call.world.clock.stamp(),
      completedAt: null,
      output: { title: null, summary: null, text: null },
      // A check run that a GITHUB_TOKEN creates can land in a suite that the rules ignore.
      countsForRules: !call.by.grant,
    });
    return created(checkRunShape(call, check));
  }),
  route('GET /check-runs/{check_run_id}', 'checks:read', (call) => checkRunShape(call, findCheckRun(call))),
  route('PATCH /check-runs/{check_run_id}', 'checks:write', async (call) => {
    const check = call.repository.checkRuns.find(({ id }) => id === Number(call.param('check_run_id'))) ?? notFound();
    return checkRunShape(call, await updateCheckRun(call, check));
  }),
];
