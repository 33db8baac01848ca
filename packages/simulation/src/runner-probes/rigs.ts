/** The runners that `conformance` can drive. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Engine, withEngine } from '@open-autonomy/engine/engine';
import { openRepository } from '@open-autonomy/engine/repository';
import { git } from '@open-autonomy/git';
import { startGitHub } from '@open-autonomy/github-simulator';
import { createOctokit, ghActionsRunner, githubHost } from '@open-autonomy/host-github';
import { compile } from '@open-autonomy/install/compile/compile';
import { PACKAGE_ROOT } from '@open-autonomy/install/package-files';
import { startStageProxy } from '@open-autonomy/scenarios';
import { execRunner, jobStore, localRunner, peopleRunner, runEnvironment } from '@open-autonomy/substrate-local';
import { type Rig, waitFor } from './rig.ts';

export interface Ground {
  /** An empty folder. */
  folder: string;
  /** The probe script's folder. */
  notes: string;
  /** The settings that lead a proxy to the scripted model. */
  provider: Record<string, string>;
}

const PROFILE = join(PACKAGE_ROOT, 'packages/simulation/probe');
const OWNER = 'owner';
const YEAR_MS = 366 * 86_400_000;

/** A clone with the probes installed. */
async function install(
  { folder, notes }: Ground,
  target: 'gh-actions' | 'local',
): Promise<{ dir: string; agents: string[]; push(): Promise<void> }> {
  const dir = join(folder, 'repository');
  await git(folder, ['init', '--quiet', '--template=', '--initial-branch=main', dir]);
  await git(dir, ['config', 'user.name', OWNER]);
  await git(dir, ['config', 'user.email', 'owner@localhost']);
  writeFileSync(join(dir, 'probe-folder.txt'), notes);
  const { plan } = await compile({ profile: PROFILE, target, dir });
  await git(dir, ['add', '--all', '--force']);
  const push = async (): Promise<void> =>
    void (await git(dir, ['commit', '--quiet', '--allow-empty', '--no-gpg-sign', '--message', 'A commit']));
  await push();
  return { dir, agents: plan.profile.agents.map(({ name }) => name), push };
}

async function onActions(ground: Ground): Promise<Rig> {
  const { dir, agents } = await install(ground, 'gh-actions');
  const paths = (await git(dir, ['ls-files', '-z'])).split('\0').filter(Boolean);
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path))]));
  const github = await startGitHub({ folder: join(ground.folder, 'github'), automatic: true, parallel: 4 });
  const repository = await github.createRepository({ owner: OWNER, files });
  const repo = { owner: OWNER, repo: repository.name };
  const octokit = createOctokit({ token: github.token(OWNER), apiUrl: github.url });
  const { data } = await octokit.rest.repos.get(repo);
  const trust = { MODEL_PROXY_OIDC_ISSUER: github.oidcIssuer, MODEL_PROXY_TRUST: `${OWNER}@${data.owner.id}` };
  const proxy = await startStageProxy(ground.folder, { ...ground.provider, ...trust });
  repository.setVariable('MODEL_PROXY_URL', proxy.url);
  const access = { octokit, repo, defaultBranch: repository.defaultBranch };
  return {
    runner: ghActionsRunner({ ...access, agents }),
    host: githubHost({ ...access, self: { login: OWNER, bot: false } }),
    idle: () => github.runUntilIdle(),
    tick: async () => void (await repository.fireSchedule('ticker')),
    push: async () => void (await repository.as(OWNER).push({ files: { 'pushed.txt': '' } })),
    async close() {
      await github.close();
      await proxy.close();
    },
  };
}

async function onScheduler(ground: Ground): Promise<Rig> {
  const { dir, push } = await install(ground, 'local');
  const halt = new AbortController();
  const variables = { PATH: process.env.PATH, HOME: ground.folder, ...ground.provider };
  let ahead = 0;
  const now = (): Date => new Date(Date.now() + ahead);
  let running: Promise<void> | undefined;
  const { scheduler, local } = await new Promise<Engine>((resolve, reject) => {
    running = withEngine({ dir, env: [], command: 'conformance', variables, now, say: () => {} }, (engine) => {
      resolve(engine);
      return engine.scheduler.work({ signal: halt.signal, crons: true, untilIdle: false });
    }).catch(reject);
  });
  return {
    runner: localRunner(jobStore(local.stateDir), local.asOperator.self),
    host: local.asOperator,
    idle: () => scheduler.idle(),
    async tick() {
      ahead += YEAR_MS;
    },
    push,
    async close() {
      halt.abort();
      await running;
    },
  };
}

/** A repository on which no scheduler runs. */
async function unattended(
  ground: Ground,
): Promise<Omit<Rig, 'runner' | 'idle' | 'close'> & { dir: string; bot: Rig['host'] }> {
  const { dir, push } = await install(ground, 'local');
  const { asOperator, host } = await openRepository({ dir });
  return { dir, push, host: asOperator, bot: host, tick: async () => {} };
}

async function onCommand(ground: Ground): Promise<Rig> {
  const { dir, ...rig } = await unattended(ground);
  const env = { ...runEnvironment(process.env, [], []), NODE: process.execPath };
  const runner = execRunner({
    command: '"$NODE" scripts/probe.mjs',
    cwd: dir,
    env,
    stateDir: join(ground.folder, 'runs'),
  });
  return {
    ...rig,
    runner,
    idle: async () => void (await waitFor(async () => (await runner.list()).length === 0)),
    async close() {
      for (const { id } of await runner.list()) await runner.cancel(id);
    },
  };
}

async function onPeople(ground: Ground): Promise<Rig> {
  const { bot, ...rig } = await unattended(ground);
  const taskOf = ({ id }: { id: string }): number => Number(id.replace('ask-', ''));
  return {
    ...rig,
    runner: peopleRunner(bot),
    // The suite does what the task's text tells a person to do.
    person: {
      async read(run) {
        const shown = /^\{.*\}$/m.exec((await rig.host.item(taskOf(run)))?.body ?? '')?.[0];
        return shown === undefined ? undefined : { params: JSON.parse(shown).params, prompt: '' };
      },
      async end(run, status) {
        await rig.host.addLabels(taskOf(run), [`ask:${status}`]);
        await rig.host.closeItem(taskOf(run), 'completed');
      },
    },
    idle: async () => {},
    close: async () => {},
  };
}

export const RIGS = { 'gh-actions': onActions, local: onScheduler, exec: onCommand, people: onPeople };
export type RunnerName = keyof typeof RIGS;
