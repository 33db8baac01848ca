import type { Workflow } from '../actions/workflow.ts';
import type { GitStore } from '../git/store.ts';
import { atLeast, type Caller, type Origin, permits, type Role, type User } from './access.ts';
import { notFound } from './errors.ts';
import type {
  Alert,
  CheckRun,
  Comment,
  Edit,
  ItemEvent,
  Label,
  LineComment,
  MergeRequest,
  Review,
  Status,
} from './items.ts';
import { type Job, type Outcome, workflowKey } from './runs.ts';

export interface Settings {
  /** "Allow GitHub Actions to create and approve pull requests". */
  actionsCanCreatePulls: boolean;
  actionsEnabled: boolean;
  /** What a job gets when no `permissions:` block applies. */
  defaultPermissions: 'read' | 'write';
  hasPullRequests: boolean;
  /** The account is over its quota, so every upload of an artifact fails. */
  artifactQuotaReached: boolean;
  allowAutoMerge: boolean;
  allowSquashMerge: boolean;
  allowMergeCommit: boolean;
  allowRebaseMerge: boolean;
  deleteBranchOnMerge: boolean;
  /** The first read of a changed pull request answers `mergeable: null`, as GitHub often does. */
  lazyMergeability: boolean;
  /** A private repository on the Free plan has no protection, rulesets, environments or auto-merge. */
  plan: 'free' | 'paid';
  /** The hourly limit on requests, for all GITHUB_TOKENs of the repository together. */
  requestsPerHour: number;
}

const DEFAULT_SETTINGS: Settings = {
  actionsCanCreatePulls: true,
  actionsEnabled: true,
  defaultPermissions: 'read',
  hasPullRequests: true,
  artifactQuotaReached: false,
  allowAutoMerge: false,
  allowSquashMerge: true,
  allowMergeCommit: true,
  allowRebaseMerge: true,
  deleteBranchOnMerge: false,
  lazyMergeability: false,
  plan: 'paid',
  requestsPerHour: 1000,
};

export interface Protection {
  requiredChecks: string[];
  /** The head must contain the tip of the base. */
  strict: boolean;
  requirePull: boolean;
  requiredApprovals: number;
  dismissStaleReviews: boolean;
  enforceAdmins: boolean;
  allowForcePushes: boolean;
  allowDeletions: boolean;
  linearHistory: boolean;
}

export interface Ruleset {
  id: number;
  name: string;
  enforcement: string;
  include: string[];
  exclude: string[];
  bypassActors: Record<string, unknown>[];
  rules: { type: string; parameters?: Record<string, unknown> }[];
}

export interface Environment {
  id: number;
  name: string;
  branchPolicy: { protected_branches: boolean; custom_branch_policies: boolean } | null;
  branchPatterns: { id: number; name: string }[];
  reviewers: User[];
}

export interface PushRecord extends Origin {
  ref: string;
  before: string | null;
  after: string | null;
  via: 'push' | 'merge' | 'api';
  by: string;
  at: string;
}

export interface WorkflowEntry {
  id: number;
  disabled: false | 'manually' | 'inactivity';
  enabledAt?: string;
  runs: number;
}

export interface MergeRecord extends Origin {
  pull: number;
  headSha: string;
  mergeSha: string;
  by: string;
  at: string;
}

export interface Identity {
  id: number;
  owner: User;
  name: string;
  git: GitStore;
  createdAt: string;
}

/** Everything that GitHub stores about one repository. */
export class Repository {
  readonly id: number;
  readonly owner: User;
  readonly name: string;
  readonly git: GitStore;
  readonly createdAt: string;
  defaultBranch: string = 'main';
  private: boolean = false;
  description: string | null = null;
  topics: string[] = [];
  parent: Repository | undefined;
  readonly settings: Settings = { ...DEFAULT_SETTINGS };
  readonly collaborators = new Map<User, Role>();
  readonly variables = new Map<string, string>();
  readonly secrets = new Map<string, string>();
  readonly environments = new Map<string, Environment>();
  readonly protections = new Map<string, Protection>();
  readonly rulesets = new Map<number, Ruleset>();
  /** By lower-case name. */
  readonly labels = new Map<string, Label>();
  /** The commits that GitHub has signed. */
  readonly verified = new Set<string>();
  /** The content of Git LFS, by its id. */
  readonly lfs = new Map<string, Buffer>();
  /** The installed GitHub Apps, by client id. */
  readonly apps = new Map<string, { user: User; publicKey: string }>();
  readonly items: Item[] = [];
  readonly statuses: Status[] = [];
  alerts: Alert[] = [];
  lostEvents: string[] = [];
  readonly checkRuns: CheckRun[] = [];
  /** By path. */
  readonly workflows = new Map<string, WorkflowEntry>();
  readonly runs: Run[] = [];
  readonly artifacts = new Map<number, Artifact>();
  readonly pushes: PushRecord[] = [];
  readonly merges: MergeRecord[] = [];

  constructor(identity: Identity) {
    this.id = identity.id;
    this.owner = identity.owner;
    this.name = identity.name;
    this.git = identity.git;
    this.createdAt = identity.createdAt;
  }

  get fullName(): string {
    return `${this.owner.login}/${this.name}`;
  }

  get hasPaidFeatures(): boolean {
    return !this.private || this.settings.plan === 'paid';
  }

  tip(branch: string): string | undefined {
    return this.git.refs.get(`refs/heads/${branch}`);
  }

  item(number: number): Item {
    return this.items[number - 1] ?? notFound();
  }

  pull(number: number): Pull {
    return this.item(number).pull ?? notFound();
  }

  /** The items whose text names this one. */
  referrers({ number }: Item): Item[] {
    const reference = new RegExp(`#${number}\\b`);
    return this.items.filter(({ body }) => reference.test(body ?? ''));
  }

  pulls(): Pull[] {
    return this.items.flatMap((item) => item.pull ?? []);
  }

  openPulls(): Pull[] {
    return this.pulls().filter((pull) => pull.item.state === 'open');
  }

  /** Everyone can read a public repository. */
  roleOf(user: User | undefined): Role {
    if (user === this.owner) return 'admin';
    const role = (user && this.collaborators.get(user)) ?? 'none';
    return role === 'none' && !this.private ? 'read' : role;
  }

  /** A job's token needs the scope, such as `contents:write`. A person needs the role. */
  allows(caller: Caller | undefined, need: string, role: Role): boolean {
    if (!caller?.grant) return atLeast(this.roleOf(caller?.user), role);
    const [scope = '', level = ''] = need.split(':');
    if (caller.grant.repositoryId !== this.id) return !this.private && level === 'read' && role === 'read';
    return permits(caller.grant.permissions, scope, level);
  }
}

export interface Pull {
  id: number;
  item: Item;
  headRepository: Repository;
  head: string;
  headSha: string;
  base: string;
  baseSha: string;
  draft: boolean;
  reviews: Review[];
  lineComments: LineComment[];
  requestedReviewers: User[];
  autoMerge?: (MergeRequest & { by: Caller }) | undefined;
  /** Its entry in the merge queue. `sha` is the commit that is checked there, built on `base`. */
  queued?: (MergeRequest & { by: Caller; place: number; head: string; base?: string; sha?: string }) | undefined;
  merged?: Edit & { sha: string };
  /** The commit behind `refs/pull/N/merge`, for one pair of tips. No `commit` means a conflict. */
  testMerge?: { tips: string; commit: { sha: string; tree: string } | undefined };
  /** The tips for which someone has already asked whether it merges. */
  askedAbout?: string;
}

/** An issue, or the issue that every pull request also is. */
export interface Item {
  id: number;
  number: number;
  title: string;
  body: string | null;
  author: User;
  state: 'open' | 'closed';
  stateReason: string | null;
  labels: Label[];
  assignees: User[];
  comments: Comment[];
  events: ItemEvent[];
  createdAt: string;
  updatedAt: string;
  closed?: Edit | undefined;
  /** The edits of the body, oldest first. A new title is a `renamed` event and no edit. */
  edits: Edit[];
  /** The issue whose sub-issue it is. */
  parent?: Item;
  pull?: Pull;
}

export interface Run {
  id: number;
  number: number;
  repository: Repository;
  path: string;
  /** Missing when the file is not a valid workflow. */
  workflow: Workflow | undefined;
  title: string;
  event: string;
  payload: Record<string, unknown>;
  actor: User;
  triggeringActor: User;
  /** Started with a GITHUB_TOKEN, so that its end starts no `workflow_run`. */
  byToken: boolean;
  /** How many `workflow_run` links lead here. */
  depth: number;
  ref: string;
  /** The commit that supplies the workflow. */
  sha: string;
  /** The commit and branch that its checks show on. */
  headSha: string;
  headBranch: string;
  fromFork: boolean;
  pull: number | undefined;
  inputs: Record<string, unknown>;
  /** The repository's variables as they stood when this attempt was queued. */
  variables: Record<string, string>;
  attempt: number;
  status: 'pending' | 'queued' | 'in_progress' | 'completed';
  conclusion: Outcome | 'action_required' | 'startup_failure' | null;
  /** Why the run could not start. */
  error?: string;
  cancelled: boolean;
  jobs: Job[];
  earlierAttempts: { attempt: number; conclusion: Run['conclusion']; jobs: Job[] }[];
  createdAt: string;
  startedAt: string;
  updatedAt: string;
}

export interface Artifact {
  id: number;
  run: Run;
  attempt: number;
  name: string;
  folder: string;
  files: string[];
  size: number;
  createdAt: string;
  expiresAt: string;
}

export function jobKey(run: Run, job: Job): string {
  return `${workflowKey(run.path)}/${job.id}`;
}
