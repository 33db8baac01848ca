import { type AlertKind, type Installation, type MergeMethod, type Policy, UserError } from '@open-autonomy/core';
import type {
  Access,
  Actor,
  Alert,
  Allowance,
  BranchRules,
  Check,
  CodeComment,
  Comment,
  Commit,
  Edit,
  Image,
  InlineComment,
  Item,
  PlainWrite,
  Pull,
  PullSummary,
  Timeline,
  Wording,
} from '@open-autonomy/gates';

/** `refused` will not change by asking again. `unavailable` may: an outage, a timeout or a rate limit. */
export class HostError extends Error {
  readonly kind: 'refused' | 'unavailable';
  constructor(kind: 'refused' | 'unavailable', message: string) {
    super(message);
    this.kind = kind;
  }
}

/** A job could not finish because a host was `unavailable`. Running it again may finish it. */
export class Outage extends UserError {}

export function isOutage(error: unknown): error is Error {
  return error instanceof Outage || (error instanceof HostError && error.kind === 'unavailable');
}

export function isRateLimit(error: unknown): boolean {
  return isOutage(error) && /rate limit/i.test(error.message);
}

export interface WorkflowRun {
  state: Check['state'];
  headSha: string;
  detail?: string;

  /** The log of its first failed job. */
  logId?: string;
  jobs?: NonNullable<Check['jobs']>;
}

export type { InlineComment };

export interface ItemFacts {
  item: Item;
  timeline: Timeline;
  pull: Pull;
  edits: Edit[];
}

/** What one request could tell. Whatever it leaves out has to be read by itself. */
export interface Glance {
  items: Map<number, Partial<ItemFacts>>;
  /** No item carries the label that was asked about. */
  isLabelUnused?: boolean;
}

/** Reads throw a `HostError` when they fail. They never answer "nothing" for "could not read". */
export interface HostReader {
  /** The identity that our own writes carry. */
  readonly self: Actor;
  readonly defaultBranch: string;
  /** How people give commands here. */
  readonly wording: Wording;
  /** A login here is only a name that git was given, so it cannot be matched with a code owner. */
  readonly hasNoAccounts?: boolean;
  /** The host's own time, so that every job and every timestamp share one clock. */
  now(): Promise<string>;
  /** As of the host's last answer. Undefined where it sets no limit. */
  allowance?(): Allowance | undefined;
  /** Reads several items' facts in one request, for a host whose requests are limited. */
  glance?(numbers: number[], label: string): Promise<Glance>;
  /** Undefined when there is no such number. */
  item(number: number): Promise<Item | undefined>;
  timeline(number: number): Promise<Timeline>;
  pull(number: number): Promise<Pull>;
  /** Comments on lines of a pull request's diff. */
  lineComments(pull: number): Promise<CodeComment[]>;
  /** The pictures in an item's text that can be had, and that models take. */
  images(number: number): Promise<Image[]>;
  alerts(kind: AlertKind): Promise<Alert[]>;
  /** The edits of an item's title and body, oldest first. */
  edits(number: number): Promise<Edit[]>;
  /** Issues and pull requests alike. */
  items(filter: { state: 'open' | 'all'; label?: string; creator?: string; since?: string }): Promise<Item[]>;
  /** Open and closed items that hold all these words. It gives `most` of each kind at most. */
  search(words: string[], most: number): Promise<Item[]>;
  openPulls(filter?: { branch?: string; base?: string }): Promise<PullSummary[]>;
  commentsSince(time: string): Promise<Comment[]>;
  /** The real permission. An unknown login has `none`. */
  access(login: string): Promise<Access>;
  /** The newest status or check run of each name on a commit. */
  checks(sha: string): Promise<Check[]>;
  /** The checks on a commit of the default branch, less the jobs of `ownWorkflows`, which run there too. */
  othersChecks(sha: string, ownWorkflows: string[]): Promise<Check[]>;
  /** A check's log, at most its last megabyte. */
  checkLog(logId: string): Promise<string>;
  /** `definition` reads the workflow's text as it was run. */
  workflowRun(id: string, definition: () => Promise<string | undefined>): Promise<WorkflowRun>;
  /** Why one of the repository's own workflows must not run on unreviewed code, or would prove nothing. */
  judgeWorkflow(text: string, policy: Policy): string[];
  rules(branch: string, installation: Installation): Promise<BranchRules>;
}

/** How one host carries out each plain write. */
export type PlainWriters = { [Type in PlainWrite['type']]: (write: Extract<PlainWrite, { type: Type }>) => unknown };

/** A host refuses the kinds that its table lacks. */
export function writeBy(writers: Partial<PlainWriters>): HostWriter['write'] {
  return async (write) => {
    const writer = writers[write.type] as ((write: PlainWrite) => unknown) | undefined;
    if (!writer) throw new HostError('refused', `This code host has no \`${write.type}\`.`);
    await writer(write);
  };
}

export interface HostWriter {
  write(write: PlainWrite): Promise<void>;
  comment(item: number, body: string): Promise<Comment>;
  editComment(id: string, body: string): Promise<void>;

  /** Answers in the thread that a comment on a line began. */
  reply(pull: number, thread: string, body: string): Promise<void>;

  addLabels(item: number, labels: string[]): Promise<void>;
  /** A label that is not there is no error. */
  removeLabel(item: number, label: string): Promise<void>;
  createIssue(issue: { title: string; body: string; labels: string[] }): Promise<number>;
  editItem(item: number, change: { title?: string | undefined; body?: string | undefined }): Promise<void>;
  closeItem(item: number, reason: 'completed' | 'not_planned'): Promise<void>;

  openPull(pull: { branch: string; base: string; title: string; body: string }): Promise<number>;
  changeBase(pull: number, branch: string): Promise<void>;
  /** A review that neither approves nor blocks. Comments that the host cannot anchor go into its body. */
  postReview(pull: number, review: { sha: string; body: string; comments: InlineComment[] }): Promise<void>;

  /** Has the host make this commit anew, as ours and with its signature. It must hold the tree. Gives the new id. */
  signCommit?: ((commit: Commit) => Promise<string>) | undefined;
  /** Only if the head is still `sha`. */
  merge(pull: number, commit: MergeCommit): Promise<MergeOutcome>;
  /** `clean` when the host declines because nothing is left to wait for. */
  armAutoMerge(pull: number, commit: MergeCommit): Promise<'armed' | 'clean'>;
  enqueue(pull: number, sha: string): Promise<void>;

  /** Starts one of the repository's own workflows, and gives the run's id. */
  dispatchWorkflow(file: string, branch: string): Promise<string>;
}

export interface MergeCommit {
  sha: string;
  title: string;
  message: string;
  method: MergeMethod;
}

export type MergeOutcome =
  { outcome: 'merged'; sha: string } | { outcome: 'head_changed' } | { outcome: 'not_mergeable'; reason: string };

export type CodeHost = HostReader & HostWriter;
