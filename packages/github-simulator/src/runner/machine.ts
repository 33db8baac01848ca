import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { githubContext, jobContexts } from '../actions/contexts.ts';
import { Scope } from '../actions/expressions.ts';
import { jobKey, type Run } from '../model/repository.ts';
import type { Job } from '../model/runs.ts';
import type { World } from '../model/world.ts';
import { ID_TOKEN_PATH, prepareSigningKeys } from '../server/oidc.ts';
import { directGit } from './direct-git.ts';
import { hashFiles, readEntries } from './files.ts';
import { JobLog } from './log.ts';
import { type InProcessAction, Processes } from './processes.ts';
import type { StartService } from './services.ts';

export interface RunnerOptions {
  /** Added to every job's environment. Nothing else of this process's is, except `PATH`. */
  env: Record<string, string>;
  /** The program that runs JavaScript actions. */
  node: string;
  /** The actions that run in this process, by their `uses`. */
  inProcess: Record<string, InProcessAction>;
  startService: StartService | undefined;
}

/** What one step sets. */
export interface StepResult {
  outputs: Record<string, string>;
  state: Record<string, string>;
}

const COMMAND_FILES = ['OUTPUT', 'ENV', 'PATH', 'STATE', 'STEP_SUMMARY'];
const MAX_SUMMARY_BYTES = 1024 * 1024;

function variables(prefix: string, context: Record<string, unknown>): Record<string, string> {
  const plain = Object.entries(context).filter(([name, value]) => typeof value !== 'object' && name !== 'token');
  return Object.fromEntries(plain.map(([name, value]) => [`${prefix}_${name.toUpperCase()}`, String(value)]));
}

/** One job's fresh runner: its folders, tokens, environment and processes. */
export class Machine {
  readonly world: World;
  readonly run: Run;
  readonly job: Job;
  readonly options: RunnerOptions;
  readonly log: JobLog;
  readonly token: string;
  readonly folder: string;
  readonly workspace: string;
  /** The `env` context: the workflow's, the job's, and what steps have exported. */
  readonly env: Record<string, string> = {};
  readonly services: Record<string, Awaited<ReturnType<StartService>>> = {};
  readonly #contexts: Record<string, unknown>;
  readonly #baseEnv: Record<string, string>;
  readonly #identityToken: string = randomBytes(24).toString('hex');
  readonly #processes: Processes;
  readonly #paths: string[] = [];
  #files = 0;

  constructor(world: World, run: Run, job: Job, options: RunnerOptions) {
    const { repository } = run;
    this.world = world;
    this.run = run;
    this.job = job;
    this.options = options;
    this.#processes = new Processes(job.termination.signal);
    this.folder = join(world.folder, 'jobs', String(job.number));
    this.workspace = join(this.folder, 'work', repository.name, repository.name);
    const [home, tmp, temp] = [join(this.folder, 'home'), join(this.folder, 'tmp'), join(this.folder, 'work', '_temp')];
    for (const folder of [this.workspace, home, tmp, temp]) mkdirSync(folder, { recursive: true });
    this.log = new JobLog(job.log, (line) => world.emit({ type: 'log', run, job, line }));
    this.token = world.issueToken({
      user: world.actionsBot,
      grant: { repositoryId: repository.id, permissions: job.permissions },
      origin: { job: jobKey(run, job), run: run.id, jobNumber: job.number },
    });
    const secrets = { ...(!run.fromFork && Object.fromEntries(repository.secrets)), GITHUB_TOKEN: this.token };
    for (const secret of [...Object.values(secrets), this.#identityToken]) this.log.mask(secret);

    const eventPath = this.newFile(JSON.stringify(run.payload));
    const own = { token: this.token, job: job.id, workspace: this.workspace, event_path: eventPath };
    const github = { ...githubContext(world, run), ...own };
    const runner = {
      ...{ name: 'simulator', os: 'Linux', arch: process.arch.toUpperCase(), environment: 'github-hosted' },
      ...{ temp, tool_cache: join(this.folder, 'tools') },
    };
    this.#contexts = { ...jobContexts(world, run, job), github, runner, secrets };
    this.#baseEnv = {
      ...{ PATH: process.env.PATH ?? '', HOME: home, TMPDIR: tmp, LANG: 'C.UTF-8', ...options.env },
      ...{ CI: 'true', GITHUB_ACTIONS: 'true', ...variables('GITHUB', github), ...variables('RUNNER', runner) },
    };
    if (job.permissions['id-token'] !== 'write') return;
    prepareSigningKeys();
    world.identities.set(this.#identityToken, { run, job });
    world.issuedTokens.push(this.#identityToken);
    this.#baseEnv.ACTIONS_ID_TOKEN_REQUEST_URL = `${world.url}${ID_TOKEN_PATH}?api-version=2.0`;
    this.#baseEnv.ACTIONS_ID_TOKEN_REQUEST_TOKEN = this.#identityToken;
  }

  /** The scope for a step's expressions. The argument adds contexts, and its `github` is merged into the job's. */
  scope({ github, ...more }: Record<string, object | undefined> = {}): Scope {
    const contexts = { ...this.#contexts, env: this.env, ...more };
    return new Scope({ ...contexts, github: { ...(this.#contexts.github as object), ...github } }, (patterns) =>
      hashFiles(this.workspace, patterns),
    );
  }

  newFile(content: string, extension: string = ''): string {
    const path = join(this.folder, `file-${++this.#files}${extension}`);
    writeFileSync(path, content);
    return path;
  }

  /** Runs a step's process, and takes in what it wrote to its command files. Throws if it fails. */
  async execute(
    command: string[] | InProcessAction,
    cwd: string,
    stepEnv: Record<string, string>,
    signal: AbortSignal,
    result: StepResult,
  ): Promise<void> {
    const files = Object.fromEntries(COMMAND_FILES.map((name) => [`GITHUB_${name}`, this.newFile('')]));
    const fixed = Object.entries(this.#baseEnv).filter(([name]) => /^(?:GITHUB|RUNNER|ACTIONS_ID_TOKEN)_/.test(name));
    const env: Record<string, string> = { ...this.#baseEnv, ...stepEnv, ...Object.fromEntries(fixed), ...files };
    env.PATH = [...this.#paths, env.PATH].join(delimiter);
    const onLine = (line: string): void => this.log.print(line, result.outputs);
    const code = await (Array.isArray(command)
      ? this.#processes.run({ command, cwd, env, signal, onLine })
      : command({ env, signal, onLine, git: directGit(this.world, this.run.repository, this.token) }));

    const written = (name: string): string => readFileSync(files[`GITHUB_${name}`] ?? '', 'utf8');
    const { NODE_OPTIONS: _refused, ...exported } = readEntries(written('ENV'));
    Object.assign(this.env, exported);
    Object.assign(result.outputs, readEntries(written('OUTPUT')));
    Object.assign(result.state, readEntries(written('STATE')));
    this.#paths.unshift(...written('PATH').split('\n').filter(Boolean).reverse());
    const summary = written('STEP_SUMMARY');
    if (Buffer.byteLength(summary) <= MAX_SUMMARY_BYTES) this.job.summary += this.log.masked(summary);
    else this.log.write('##[error]$GITHUB_STEP_SUMMARY upload aborted, supports content up to a size of 1024k');
    if (code !== 0) throw new Error(`Process completed with exit code ${code}.`);
  }

  async dispose(): Promise<void> {
    this.world.callers.delete(this.token);
    this.world.identities.delete(this.#identityToken);
    this.#processes.endAll();
    for (const { stop } of Object.values(this.services)) await stop();
    // Ignore a failed clean-up. A job can leave a folder that may not be deleted, such as Go's module cache.
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
}
