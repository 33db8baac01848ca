import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Actions } from '../actions/actions.ts';
import { type Goal, RunnerPool } from '../actions/pool.ts';
import { dueSeeds } from '../actions/schedules.ts';
import { type Files, writeCommit } from '../git/write-files.ts';
import { labelNamed } from '../hosting/items.ts';
import { buildSignature } from '../hosting/mergeability.ts';
import { newRepository, setDefaultBranch } from '../hosting/repositories.ts';
import type { Role } from '../model/access.ts';
import { Clock, SECOND } from '../model/clock.ts';
import type { Protection, Settings } from '../model/repository.ts';
import { type Happening, type RequestRecord, World } from '../model/world.ts';
import { isShort } from '../rest/rate-limit.ts';
import { executeJob } from '../runner/job.ts';
import type { InProcessAction } from '../runner/processes.ts';
import type { StartService } from '../runner/services.ts';
import type { Fault, RequestMatch } from '../server/faults.ts';
import { OIDC_PATH } from '../server/oidc.ts';
import { GitHubServer } from '../server/server.ts';
import { type SimulatorEvent, toEvent } from './events.ts';
import { Repository } from './repository.ts';

export interface GitHubOptions {
  /** Where repositories and artifacts are kept. By default a temporary folder, which `close` removes. */
  folder?: string | undefined;
  port?: number | undefined;
  /** Where the clock starts. */
  now?: Date | undefined;
  /** Jobs start by themselves, the clock runs, and crons fire when it passes them. */
  automatic?: boolean | undefined;
  /** How many jobs run at once. With 1, the default, their order is always the same. */
  parallel?: number | undefined;
  /** Keeps the bodies of requests and answers, for `checkTraffic`. */
  recordTraffic?: boolean | undefined;
  runnerEnv?: Record<string, string> | undefined;
  /** The program that runs JavaScript actions. By default this Node. */
  node?: string | undefined;
  /** Actions of the repository, by their `uses`, that run as these functions and start no process. */
  inProcess?: Record<string, InProcessAction> | undefined;
  /** Without it, a job that has `services` fails. */
  startService?: StartService | undefined;
}

export interface RepositoryOptions {
  owner?: string | undefined;
  name?: string | undefined;
  organization?: boolean | undefined;
  private?: boolean | undefined;
  defaultBranch?: string | undefined;
  /** The first commit, which starts no runs. Without any, the repository is empty. */
  files?: Files | undefined;
  users?: Record<string, Role> | undefined;
  variables?: Record<string, string> | undefined;
  secrets?: Record<string, string> | undefined;
  labels?: string[] | undefined;
  settings?: Partial<Settings> | undefined;
  /** The protection of the default branch. */
  protection?: Partial<Protection> | undefined;
}

/** GitHub and Actions on a loopback port. */
export class GitHub {
  readonly #world: World;
  readonly #pool: RunnerPool;
  readonly #actions: Actions;
  readonly #server: GitHubServer;
  readonly #options: GitHubOptions;
  #ticker: NodeJS.Timeout | undefined;
  #cronsSeenUntil: Date;

  private constructor(options: GitHubOptions) {
    const { folder = mkdtempSync(join(tmpdir(), 'github-simulator-')), automatic = false, parallel = 1 } = options;
    mkdirSync(folder, { recursive: true });
    const world = new World(realpathSync(folder), new Clock(options.now ?? new Date()));
    const runner = {
      env: options.runnerEnv ?? {},
      inProcess: options.inProcess ?? {},
      startService: options.startService,
      node: options.node ?? (process.versions.bun ? 'node' : process.execPath),
    };
    this.#world = world;
    this.#options = options;
    this.#pool = new RunnerPool(world, {
      automatic,
      parallel,
      execute: (run, job) => executeJob(world, run, job, runner),
    });
    this.#actions = new Actions(world, this.#pool);
    this.#server = new GitHubServer(world, this.#actions, options.recordTraffic ?? false);
    this.#cronsSeenUntil = world.clock.now();
  }

  static async start(options: GitHubOptions = {}): Promise<GitHub> {
    const github = new GitHub(options);
    await github.#server.listen(options.port ?? 0);
    if (options.automatic) github.#ticker = setInterval(() => github.advance(SECOND), SECOND).unref();
    return github;
  }

  /** The address of the site, git and the API. */
  get url(): string {
    return this.#world.url;
  }

  get oidcIssuer(): string {
    return this.url + OIDC_PATH;
  }

  now(): Date {
    return this.#world.clock.now();
  }

  /** Jobs time out and artifacts expire by this clock. */
  advance(milliseconds: number): void {
    this.#world.clock.advance(milliseconds);
    this.#pool.unpark();
    if (!this.#options.automatic) return;
    const due = dueSeeds(this.#world, this.#cronsSeenUntil, this.now());
    this.#cronsSeenUntil = this.now();
    this.#pool.waitFor(due.then((seeds) => seeds.map((seed) => this.#actions.start(seed))));
  }

  /** Moves the clock to the end of the hour, if a job waits for the limit on requests to lift. */
  passLimit(): boolean {
    const now = this.now().getTime();
    const waits = [...this.#world.allowances.values()].filter(isShort).map(({ reset }) => reset * SECOND - now);
    const isAwaited = this.#pool.isWaiting && waits.some((wait) => wait > 0);
    if (isAwaited) this.advance(Math.max(...waits));
    return isAwaited;
  }

  /** A personal token with every scope. The account is created if need be. */
  token(login: string, type?: 'User' | 'Bot' | 'Organization'): string {
    return this.#world.user(login, type).token;
  }

  /** Every token issued so far, to look for leaks. */
  tokens(): string[] {
    return [...this.#world.issuedTokens];
  }

  async createRepository(options: RepositoryOptions = {}): Promise<Repository> {
    const world = this.#world;
    const owner = world.user(options.owner ?? 'owner', options.organization ? 'Organization' : undefined);
    const stored = newRepository(world, owner, options.name ?? 'demo');
    const repository = new Repository(world, this.#actions, stored);
    stored.private = options.private ?? false;
    setDefaultBranch(stored, options.defaultBranch ?? 'main');
    Object.assign(stored.settings, options.settings);
    for (const [login, role] of Object.entries(options.users ?? {})) repository.setRole(login, role);
    for (const [name, value] of Object.entries(options.variables ?? {})) repository.setVariable(name, value);
    for (const [name, value] of Object.entries(options.secrets ?? {})) repository.setSecret(name, value);
    for (const name of options.labels ?? []) labelNamed({ world, repository: stored }, name);
    if (options.protection) repository.protect(stored.defaultBranch, options.protection);
    if (options.files) {
      const commit = {
        parent: undefined,
        files: options.files,
        message: 'Initial commit',
        author: buildSignature(world, owner),
      };
      stored.git.setRefs([{ ref: `refs/heads/${stored.defaultBranch}`, after: await writeCommit(stored.git, commit) }]);
    }
    return repository;
  }

  /** Finds a repository by `owner/name`. */
  repository(fullName: string): Repository {
    const stored = this.#world.repositories.get(fullName.toLowerCase());
    if (!stored) throw new Error(`The simulator has no repository ${fullName}.`);
    return new Repository(this.#world, this.#actions, stored);
  }

  async runUntilIdle(options: Omit<Goal, 'job' | 'moment' | 'optional'> = {}): Promise<void> {
    await this.#pool.runUntil(options);
  }

  /** Starts no job after `workflow/job`, and waits for its end or its start. Throws if all is idle before that. */
  runUntil(job: string, options: Omit<Goal, 'job'> = {}): Promise<boolean> {
    return this.#pool.runUntil({ ...options, job });
  }

  /** Makes matching requests fail. Returns a way to end the fault early. */
  failRequests(fault: Fault): () => void {
    const end = this.#server.faults.add(fault);
    return () => {
      end();
      this.#pool.unpark();
    };
  }

  /** Holds a matching request back until `act` is done, to stage a race. */
  beforeRequest(match: RequestMatch, act: () => unknown): () => void {
    return this.#server.interceptions.add({ ...match, act });
  }

  /** Returns a way to stop listening. */
  onEvent(listener: (event: SimulatorEvent) => void): () => void {
    const observe = (happening: Happening): void => listener(toEvent(happening, this.#world.clock.stamp()));
    this.#world.observers.add(observe);
    return () => void this.#world.observers.delete(observe);
  }

  /** The REST and GraphQL requests that came over HTTP. */
  requests(): RequestRecord[] {
    return [...this.#world.requests];
  }

  /** What was asked of the simulator that it could not do. */
  unmodelled(): string[] {
    return [...this.#world.unmodelled];
  }

  /** Ends the jobs that are still running. */
  async close(): Promise<void> {
    clearInterval(this.#ticker);
    await this.#pool.close();
    await this.#server.close();
    const { folder, stores } = this.#world;
    for (const store of stores) store.objects.close();
    const scratch = this.#options.folder ? [join(folder, 'jobs'), join(folder, 'checkouts')] : [folder];
    await Promise.all(scratch.map((path) => rm(path, { recursive: true, force: true, maxRetries: 3 })));
  }
}

export function startGitHub(options?: GitHubOptions): Promise<GitHub> {
  return GitHub.start(options);
}
