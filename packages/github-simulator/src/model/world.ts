import { randomBytes } from 'node:crypto';
import type { GitStore } from '../git/store.ts';
import type { Caller, Origin, User } from './access.ts';
import type { Clock } from './clock.ts';
import { describeError, NotModelled } from './errors.ts';
import type { Item, PushRecord, Repository, Run } from './repository.ts';
import type { Job, Step } from './runs.ts';

export interface RequestRecord extends Origin {
  method: string;
  /** The request's path with its query, and without `/api/v3`. */
  path: string;
  status: number;
  actor: string | null;
  at: string;
  /** The OpenAPI path that served it. */
  route?: string;
  /** The answer was an injected fault. */
  injected?: boolean;
  requestBody?: unknown;
  responseBody?: unknown;
}

/** Something that someone did in a repository, named as GitHub's webhooks name it. */
export interface Activity {
  repository: Repository;
  by: Caller;
  event: string;
  action?: string;
  item?: Item;
  /** For a person to read, after the actor's name. */
  text: string;
  /** The event's own part of the webhook payload. Built only when a workflow listens. */
  payload?: () => object | Promise<object>;
  push?: PushRecord;
  /** Where the event's workflows are taken from, if not from the default branch. */
  commit?: { ref: string; sha: string };
}

export type Happening =
  | { type: 'activity'; activity: Activity }
  | { type: 'request'; request: RequestRecord }
  | { type: 'run'; run: Run }
  | { type: 'job'; run: Run; job: Job }
  | { type: 'step'; run: Run; job: Job; step: Step }
  | { type: 'log'; run: Run; job: Job; line: string };

const ACTIONS_BOT_ID = 41898282;

/** The state of one simulated GitHub. */
export class World {
  readonly clock: Clock;
  readonly folder: string;
  /** The server's address, known once it listens. */
  url: string = '';
  readonly actionsBot: User;
  /** By lower-case full name. */
  readonly repositories = new Map<string, Repository>();
  /** Every repository's git store, those of deleted repositories too. */
  readonly stores: GitStore[] = [];
  readonly users = new Map<string, User>();
  /** The tokens that still work. */
  readonly callers = new Map<string, Caller>();
  readonly issuedTokens: string[] = [];
  readonly requests: RequestRecord[] = [];
  /** What was asked for and is not modelled. */
  readonly unmodelled = new Set<string>();
  readonly allowances = new Map<string, { used: number; limit: number; reset: number }>();
  /** By path. */
  readonly downloads = new Map<string, { content: Buffer; type: string }>();
  /** The running jobs that may ask for an OIDC token, by the token that they ask with. */
  readonly identities = new Map<string, { run: Run; job: Job }>();
  readonly observers = new Set<(happening: Happening) => void>();
  /** Listeners to each activity. They are awaited, so that a write's runs exist by the time that it is answered. */
  readonly reactors = new Set<(activity: Activity) => Promise<void>>();
  #lastId = 1000;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(folder: string, clock: Clock) {
    this.folder = folder;
    this.clock = clock;
    this.actionsBot = { login: 'github-actions[bot]', id: ACTIONS_BOT_ID, type: 'Bot', token: '' };
    this.users.set(this.actionsBot.login, this.actionsBot);
  }

  /** All ids come from one sequence, so that an id of the wrong kind finds nothing. */
  nextId(): number {
    return ++this.#lastId;
  }

  user(login: string, type?: User['type']): User {
    let user = this.users.get(login.toLowerCase());
    if (!user) {
      user = { login, id: this.nextId(), type: type ?? (login.endsWith('[bot]') ? 'Bot' : 'User'), token: '' };
      user.token = this.issueToken({ user, origin: {} });
      this.users.set(login.toLowerCase(), user);
    }
    return user;
  }

  issueToken(caller: Caller): string {
    const token = `${caller.grant ? 'ghs' : 'ghp'}_${randomBytes(18).toString('hex')}`;
    this.callers.set(token, caller);
    this.issuedTokens.push(token);
    return token;
  }

  /** Describes an error that ends a request or a job, and notes it if it is a gap in the simulator. */
  explain(error: unknown): string {
    if (error instanceof NotModelled) this.unmodelled.add(error.message);
    return describeError(error);
  }

  emit(happening: Happening): void {
    for (const observe of this.observers) observe(happening);
  }

  async announce(activity: Activity): Promise<void> {
    this.emit({ type: 'activity', activity });
    for (const react of this.reactors) await react(activity);
  }

  /** Writes take turns, which makes each one atomic although it waits for git. */
  exclusively<T>(write: () => T | Promise<T>): Promise<T> {
    const result = this.#writes.then(write);
    this.#writes = result.catch(() => undefined);
    return result;
  }
}
