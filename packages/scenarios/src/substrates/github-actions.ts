import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTROL_WORKFLOW, describeError, isMapping, UserError, valueAt, WORKFLOWS_DIR } from '@open-autonomy/core';
import { parseDocument } from 'yaml';
import type { Hosting } from '../stage/hosting.ts';
import { startStageProxy } from '../stage/proxy.ts';
import type { ArtifactFile } from '../state.ts';
import type { JobObserver, RunningSubstrate, Substrate, Surroundings } from '../substrate.ts';

function workflowFiles({ git, address }: Hosting): Map<string, string> {
  const paths = git
    .paths(address.defaultBranch)
    .filter((path) => path.startsWith(`${WORKFLOWS_DIR}/`) && /\.ya?ml$/.test(path));
  return new Map(paths.map((path) => [path.replace(/^.*\/|\.ya?ml$/g, ''), path]));
}

function jobNames(hosting: Hosting): string[] {
  const files = [...workflowFiles(hosting)];
  const texts = hosting.git.objects(files.map(([, path]) => `${hosting.address.defaultBranch}:${path}`));
  return files.flatMap(([workflow], index) => {
    const jobs = valueAt(parseDocument(String(texts[index])).toJS(), ['jobs']);
    return Object.keys(isMapping(jobs) ? jobs : {}).map((job) => `${workflow}/${job}`);
  });
}

function artifactFiles({ repository }: Hosting): ArtifactFile[] {
  return repository.artifacts().flatMap(({ run, workflow, name, folder, files }) =>
    files.map((file) => ({
      run: String(run),
      workflow,
      file: `${name}/${file}`,
      text: readFileSync(join(folder, file), 'utf8'),
    })),
  );
}

/**
 * Tells the observer of each run and job. GitHub fixes a run's variables when it is queued, but labels and policy are
 * read when its first job starts.
 */
function watch(hosting: Hosting, observer: JobObserver): void {
  const { github, repository } = hosting;
  const queued = new Map<number, Record<string, string>>();
  const started = new Set<number>();
  github.onEvent((event) => {
    if (event.type === 'log') observer.logged(event.job, event.line);
    if (event.type === 'run' && event.status === 'completed') {
      queued.delete(event.run);
      started.delete(event.run);
    } else if (event.type === 'run' && !queued.has(event.run)) queued.set(event.run, hosting.variables());
    if (event.type !== 'job') return;
    if (event.status === 'in_progress' && !started.has(event.run)) {
      started.add(event.run);
      observer.runStarted(String(event.run), queued.get(event.run));
    }
    if (event.status !== 'completed') return;
    const run = repository.snapshot().runs.find(({ id }) => id === event.run);
    const job = run?.jobs.findLast(({ id, status }) => status === 'completed' && event.job.endsWith(`/${id}`));
    if (job) observer.jobEnded(event.job, job);
  });
}

async function start({ hosting, folder, proxyEnv, observer }: Surroundings): Promise<RunningSubstrate> {
  const { github, repository, address } = hosting;
  const { id, owner } = await hosting.person(repository.owner).api<{ id: number; owner: { id: number } }>('GET');
  const proxy = await startStageProxy(folder, {
    MODEL_PROXY_OIDC_ISSUER: github.oidcIssuer,
    MODEL_PROXY_TRUST: `${repository.owner}@${owner.id}/${repository.name}@${id}:${address.defaultBranch}`,
    ...proxyEnv,
  });
  watch(hosting, observer);

  const asUserError = (error: unknown): never => {
    throw new UserError(describeError(error));
  };
  const newestRun = (workflow: string): number => {
    const run = repository.snapshot().runs.findLast((candidate) => candidate.workflow === workflow);
    return run?.id ?? asUserError(`${workflow} has not run yet`);
  };
  return {
    proxyUrl: proxy.url,
    secrets: new Map([[proxy.adminToken, "The proxy's admin token"]]),
    async settle({ until, signal, except }) {
      const limit = { signal, except: except === undefined ? undefined : Number.parseInt(except, 10) };
      const run = (): Promise<unknown> =>
        until ? github.runUntil(until, { ...limit, optional: true }) : github.runUntilIdle(limit);
      while (!(await run().catch(asUserError)) && !signal?.aborted && github.passLimit());
    },
    async schedule(workflow) {
      // The sweep is `control` with no item, so a scenario may call it by either name.
      if (`${workflow}.yml` === CONTROL_WORKFLOW)
        await hosting
          .person(repository.owner)
          .api(`POST /actions/workflows/${CONTROL_WORKFLOW}/dispatches`, { ref: address.defaultBranch });
      else await repository.fireSchedule(workflow).catch(asUserError);
    },
    async dispatch(by, { workflow, ref = address.defaultBranch, inputs }) {
      const file = workflowFiles(hosting).get(workflow)?.replace(/^.*\//, '') ?? `${workflow}.yml`;
      await by.api(`POST /actions/workflows/${file}/dispatches`, { ref, inputs });
    },
    async rerun(by, workflow) {
      await by.api(`POST /actions/runs/${newestRun(workflow)}/rerun`);
    },
    async cancelRun(by, workflow) {
      await by.api(`POST /actions/runs/${newestRun(workflow)}/cancel`);
    },
    jobNames: () => jobNames(hosting),
    activity: async () => ({
      runs: repository.snapshot().runs,
      budgets: await proxy.budgets(),
      artifactFiles: artifactFiles(hosting),
    }),
    stop: proxy.close,
  };
}

/** Executes the generated workflow files in the simulator. They reach the proxy by OIDC, as on GitHub. */
export const githubActions: Substrate = { target: 'gh-actions', start };
