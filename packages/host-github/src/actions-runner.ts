import type { RestEndpointMethodTypes } from '@octokit/rest';
import type { Run, Runner, RunStatus } from '@open-autonomy/core';
import { nameWorkflow, SHARED_WORKFLOWS, WORKFLOWS_DIR } from '@open-autonomy/core';
import { HostError } from '@open-autonomy/runtime';
import { dispatchRun } from './dispatch.ts';
import { hasStatus, unless } from './errors.ts';
import type { GitHubRepository } from './host.ts';
import { REPEATABLE } from './octokit.ts';

type RestRun = RestEndpointMethodTypes['actions']['getWorkflowRun']['response']['data'];

const UNFINISHED = ['queued', 'pending', 'waiting', 'in_progress'] as const;

function toStatus({ status, conclusion }: RestRun): RunStatus {
  if (status !== 'completed') return status === 'waiting' ? 'paused' : 'running';
  if (conclusion === 'cancelled') return 'cancelled';
  return conclusion === 'success' || conclusion === 'skipped' ? 'done' : 'failed';
}

function paramsIn(text: string | undefined): Record<string, string> {
  try {
    return JSON.parse(text ?? '{}');
  } catch {
    // A person who starts a run by hand can type anything here.
    return {};
  }
}

/** GitHub does not give a run's inputs back, so the workflow shows them in its title: `<agent> #<item> <params>`. */
function toRun(run: RestRun): Run {
  const [, ref, params] = /^\S+(?: #(\d+)?)?\s*(\{.*\})?\s*$/s.exec(run.display_title) ?? [];
  const agent = /([^/]+)\.ya?ml(?:@.*)?$/.exec(run.path)?.[1] ?? run.path;
  return { id: String(run.id), agent, status: toStatus(run), ref, params: paramsIn(params) };
}

/** `agents` keeps the repository's other workflows out of `list`. */
export function ghActionsRunner({
  octokit,
  repo,
  defaultBranch,
  agents,
}: GitHubRepository & { agents: string[] }): Runner {
  const { actions } = octokit.rest;

  const get: Runner['get'] = async (id) => {
    const found = /^\d+$/.test(id)
      ? await unless([404], actions.getWorkflowRun({ ...repo, run_id: Number(id) }))
      : undefined;
    return found && toRun(found.data);
  };

  const cancel: Runner['cancel'] = async (id) => {
    // 409 means that it has ended already.
    await unless([404, 409], actions.cancelWorkflowRun({ ...repo, run_id: Number(id), ...REPEATABLE }));
  };

  /** Turns on our workflows that GitHub turned off after 60 quiet days, and says whether `file` was one. A person's choice stands. */
  const wakeDormant = async (file: string): Promise<boolean> => {
    const ours = [...SHARED_WORKFLOWS, ...agents.map(nameWorkflow)].map((name) => `${WORKFLOWS_DIR}/${name}`);
    const listed = await octokit.paginate(actions.listRepoWorkflows, { ...repo, per_page: 100 });
    const dormant = listed.filter(({ path, state }) => state === 'disabled_inactivity' && ours.includes(path));
    for (const { id } of dormant) await actions.enableWorkflow({ ...repo, workflow_id: id });
    return dormant.some(({ path }) => path === `${WORKFLOWS_DIR}/${file}`);
  };

  return {
    get,
    cancel,

    async launch({ agent, ref, params = {} }) {
      const inputs = {
        ...(ref !== undefined && { issue_number: ref }),
        ...(Object.keys(params).length > 0 && { params: JSON.stringify(params) }),
      };
      const start = (): Promise<string> =>
        dispatchRun(octokit, repo, { file: nameWorkflow(agent), branch: defaultBranch, inputs });
      const id = await start().catch(async (error: unknown) => {
        if (!hasStatus(error, 422) || !(await wakeDormant(nameWorkflow(agent)))) throw error;
        return start();
      });
      return { id, agent, status: 'running', ref, params };
    },

    async list() {
      const runs = new Map<string, Run>();
      // In the order of a run's life, so that one which moves on meanwhile is still seen.
      for (const status of UNFINISHED) {
        const found = await octokit.paginate(actions.listWorkflowRunsForRepo, { ...repo, status, per_page: 100 });
        for (const run of found.map(toRun)) if (agents.includes(run.agent)) runs.set(run.id, run);
      }
      return [...runs.values()];
    },

    async update(id, { status }) {
      const run = await get(id);
      if (!run) throw new HostError('refused', `There is no run ${id}.`);
      if (run.status === status) return run;
      if (status !== 'cancelled' || (run.status !== 'running' && run.status !== 'paused')) {
        throw new HostError('refused', `GitHub Actions cannot change a run from ${run.status} to ${status}.`);
      }
      await cancel(id);
      return { ...run, status };
    },
  };
}
