import { APP_KEY_SECRET, RUNTIME_DIR } from '@open-autonomy/core';
import {
  type GitHub,
  type InProcessAction,
  type Repository,
  type StartService,
  startGitHub,
} from '@open-autonomy/github-simulator';
import { BareRepository } from '../bare-repository.ts';
import { listUsers, type Setting } from '../file/scenario-schema.ts';
import type { Action, Protection, Ruleset, Settings } from '../file/step-schema.ts';
import type { Failure } from '../result.ts';
import type { Snapshot, State } from '../state.ts';
import type { FirstCommit } from './first-commit.ts';
import { type Address, Person } from './person.ts';

export const OWNER = 'acme';
const NAME = 'app';
const MINUTE = 60_000;
/** Use more than one runner, so that runs which start together do race. */
const RUNNERS = 2;

type Fault = NonNullable<Action['fail_api']>;

export interface HostingOptions {
  /** GitHub's OpenAPI description. With it, every request and reply is checked against GitHub's schemas. */
  openApiFile?: string | undefined;
  /** Added to the environment of every job. */
  runnerEnv?: Record<string, string> | undefined;
  /** Runs the steps of our action in place of the installed runtime's processes. */
  action?: InProcessAction | undefined;
  startService?: StartService | undefined;
}

interface Request extends HostingOptions {
  scenario: Setting;
  files: FirstCommit['files'];
  branch: string;
  folder: string;
  /** The folder for people's clones. */
  scratch: string;
  /** A tag to put on the first commit. */
  tag: string | undefined;
  /** The client id of an App to install. */
  app: string | undefined;
}

/** `allow_auto_merge` as `allowAutoMerge`. */
function camelKeys(settings: object): Record<string, never> {
  const entries = Object.entries(settings).map(([key, value]) => [
    key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
    value,
  ]);
  return Object.fromEntries(entries);
}

function buildReply(
  { rate_limit: limit, status }: Fault,
  now: Date,
): { status: number; message?: string; headers?: Record<string, string>; until?: Date } {
  if (limit === undefined) return { status: status ?? 500 };
  if (limit === 'secondary') {
    return {
      status: status ?? 403,
      message: 'You have exceeded a secondary rate limit.',
      headers: { 'retry-after': '1' },
    };
  }
  const headers = {
    'x-ratelimit-limit': '1000',
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': String(Math.floor(now.getTime() / 1000) + 3600),
  };
  return {
    status: status ?? 403,
    message: 'API rate limit exceeded for installation.',
    headers,
    until: new Date(now.getTime() + 3_600_000),
  };
}

/** The scenario's repository on the simulator, in the scenario's terms. */
export class Hosting {
  readonly github: GitHub;
  readonly repository: Repository;
  readonly address: Address;
  readonly git: BareRepository;
  readonly #request: Request;
  readonly #start: string;
  readonly #firstHeads = new Map<number, string>();
  readonly #faultStops: (() => void)[] = [];
  readonly #unmetFaults = new Set<Fault>();

  static async start(request: Request): Promise<Hosting> {
    const { scenario, files, branch, folder, openApiFile, runnerEnv, action, startService } = request;
    const { private: isPrivate, secrets, labels, settings = {}, protection } = scenario.repo ?? {};
    const github = await startGitHub({
      folder,
      runnerEnv,
      startService,
      inProcess: action && { [`./${RUNTIME_DIR}`]: action },
      parallel: RUNNERS,
      recordTraffic: openApiFile !== undefined,
    });
    try {
      const repository = await github.createRepository({
        owner: OWNER,
        name: NAME,
        private: isPrivate,
        defaultBranch: branch,
        files,
        users: listUsers(scenario),
        secrets,
        labels,
        settings: camelKeys(settings),
        protection: protection && camelKeys(protection),
      });
      const hosting = new Hosting(github, repository, request);
      if (request.tag)
        await repository
          .as(OWNER)
          .request('POST', '/git/refs', { ref: `refs/tags/${request.tag}`, sha: repository.tip() });
      if (request.app) repository.setSecret(APP_KEY_SECRET, repository.installApp(request.app));
      for (const ruleset of scenario.repo?.rulesets ?? []) await hosting.addRuleset(ruleset);
      return hosting;
    } catch (error) {
      await github.close();
      throw error;
    }
  }

  private constructor(github: GitHub, repository: Repository, request: Request) {
    this.github = github;
    this.repository = repository;
    this.#request = request;
    this.address = {
      serverUrl: github.url,
      apiUrl: github.url,
      repository: repository.fullName,
      defaultBranch: request.branch,
    };
    this.git = new BareRepository(repository.gitDir);
    this.#start = repository.tip(request.branch) ?? '';
    github.onEvent((event) => {
      if (event.type !== 'activity' || event.event !== 'pull_request' || event.action !== 'opened') return;
      for (const { number, headSha } of repository.snapshot().pulls) {
        if (!this.#firstHeads.has(number)) this.#firstHeads.set(number, headSha);
      }
    });
  }

  person(login: string): Person {
    return new Person(login, this.github.token(login), this.address, this.#request.scratch);
  }

  tip(branch: string): string | undefined {
    return this.repository.tip(branch);
  }

  /** A pull request's head when it was opened, and now. */
  headsOf(number: number): string[] {
    const pull = this.repository.snapshot().pulls.find((candidate) => candidate.number === number);
    return pull ? [this.#firstHeads.get(number) ?? pull.headSha, pull.headSha] : [];
  }

  variables(): Record<string, string> {
    return { ...this.repository.snapshot().variables };
  }

  labelsOfOpenItems(): Map<number, string[]> {
    const { issues, pulls } = this.repository.snapshot();
    const open = [...issues, ...pulls].filter(({ state }) => state === 'open');
    return new Map(open.map(({ number, labels }) => [number, labels]));
  }

  setVariable(name: string, value: string | number | boolean | null): void {
    this.repository.setVariable(name, value === null ? null : String(value));
  }

  protect(protection: Protection): void {
    this.repository.protect(this.address.defaultBranch, camelKeys(protection));
  }

  async addRuleset(ruleset: Ruleset): Promise<void> {
    const conditions =
      ruleset.target === 'push' ? undefined : { ref_name: { include: ['~DEFAULT_BRANCH'], exclude: [] } };
    const name = ruleset.rules.map(({ type }) => type).join(', ');
    await this.person(OWNER).api('POST /rulesets', { name, enforcement: 'active', conditions, ...ruleset });
  }

  configure(settings: Settings): void {
    Object.assign(this.repository.settings, camelKeys(settings));
  }

  advance(minutes: number): void {
    this.github.advance(minutes * MINUTE);
  }

  expireArtifacts(): void {
    this.repository.expireArtifacts();
  }

  failRequests(fault: Fault): void {
    const { path, method, job, count: times, skip, when } = fault;
    const onMet = (): boolean => this.#unmetFaults.delete(fault);
    const reply = buildReply(fault, this.github.now());
    const isLimit = !!fault.rate_limit;
    // A fault counts as lasting if no job's own retries could use it up within a scenario's time.
    const isLasting = (times ?? 1) > (isLimit ? 5 : 100);
    this.#unmetFaults.add(fault);
    this.#faultStops.push(
      this.github.failRequests({ path, method, job, times, skip, when, onMet, isLimit, isLasting, ...reply }),
    );
  }

  restoreRequests(): void {
    for (const stop of this.#faultStops) stop();
  }

  /** Every credential that GitHub gave out or keeps, with what it is. */
  secrets(): Map<string, string> {
    const stored = Object.entries(this.#request.scenario.repo?.secrets ?? {});
    return new Map([
      ...this.github.tokens().map((token): [string, string] => [token, 'A GitHub token']),
      ...stored.map(([name, value]): [string, string] => [value, `The secret ${name}`]),
    ]);
  }

  state(): Snapshot & Pick<State, 'git' | 'defaultBranch' | 'start' | 'requests'> {
    const { git, address, github } = this;
    const snapshot = this.repository.snapshot();
    return { ...snapshot, git, defaultBranch: address.defaultBranch, start: this.#start, requests: github.requests() };
  }

  /** What makes this simulation worthless as evidence. */
  async failures(): Promise<Failure[]> {
    const requests = this.github.requests();
    const { openApiFile } = this.#request;
    const traffic =
      openApiFile === undefined
        ? []
        : await (await import('@open-autonomy/github-simulator/api-check')).checkTraffic(requests, openApiFile);
    const failures = (where: string, messages: string[]): Failure[] =>
      [...new Set(messages)].map((message) => ({ kind: 'simulation', where, message }));
    return [
      ...failures('not-modelled', this.github.unmodelled()),
      ...failures(
        'fail_api',
        [...this.#unmetFaults].map((fault) => `No request met the fault on ${fault.path}.`),
      ),
      ...failures('traffic', traffic),
    ];
  }

  close(): Promise<void> {
    return this.github.close();
  }
}
