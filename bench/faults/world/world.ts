/** A repository on a code host, with what anybody can do to it. */
import type { Random } from '../random.ts';
import { type Scheduler, SECOND } from '../scheduler.ts';
import {
  type Act,
  type Budget,
  type Commit,
  type Entry,
  type PullTopic,
  type Remark,
  type Rules,
  type Topic,
  US,
  type Verdict,
  type WatchedEvent,
  type WorldState,
} from './state.ts';

export const TRUNK = 'main';
/** A check that branch protection requires, and that the policy knows nothing of. */
export const PREVIEW_CHECK = 'preview';

/** A change to this file repairs the default branch. */
const REPAIR = 'package.json';
/** How often tests that passed on a branch fail once it has landed, as when they depend on the branch's name. */
const BREAKS_ON_LANDING = 0.06;

export class World implements WorldState {
  readonly topics = new Map<number, Topic>();
  readonly commits = new Map<string, Commit>();
  readonly branches = new Map<string, string>();
  readonly budgets: Budget[] = [];
  readonly journal: Entry[] = [];
  readonly printed: string[] = [];
  readonly trunk: Commit[] = [];
  readonly statuses = new Map<string, Map<string, 'passed' | 'failed' | 'pending'>>();
  readonly watchers: ((entry: Entry) => void)[] = [];
  readonly headWatchers: ((commit: Commit) => void)[] = [];
  logFiles: ReadonlyMap<string, string> = new Map();
  settled = false;
  tick = 0;
  private clock = { second: 0, text: '' };
  /** Set only when a history is replayed for a reader. */
  trace: ((who: string, what: string) => void) | undefined;
  readonly rules: Rules;
  readonly scheduler: Scheduler;
  readonly random: Random;

  constructor(rules: Rules, scheduler: Scheduler, random: Random) {
    this.rules = rules;
    this.scheduler = scheduler;
    this.random = random;
    this.extendTrunk([], 'owner');
  }

  /** In whole seconds, as GitHub reports it. */
  get time(): string {
    const second = Math.floor(this.scheduler.now / SECOND);
    if (second !== this.clock.second)
      this.clock = { second, text: new Date(second * SECOND).toISOString().replace('.000', '') };
    return this.clock.text;
  }

  nextTick(): number {
    this.tick += 1;
    return this.tick;
  }

  note(watched: WatchedEvent): void {
    const entry = { ...watched, tick: this.nextTick(), at: this.scheduler.now };
    this.journal.push(entry);
    for (const watch of this.watchers) watch(entry);
  }

  act(by: string, topic?: Topic): Act {
    const { time } = this;
    if (topic) topic.updated = time;
    return { tick: this.nextTick(), time, by };
  }

  newSha(): string {
    const part = (): string => this.random.between(0x10000000, 0xffffffff).toString(16);
    return part().repeat(5);
  }

  commitOf(sha: string): Commit {
    const commit = this.commits.get(sha);
    if (!commit) throw new Error(`The world has no commit ${sha}.`);
    return commit;
  }

  get pulls(): PullTopic[] {
    return [...this.topics.values()].filter((topic): topic is PullTopic => !!topic.pull);
  }

  openPullOf(branch: string): PullTopic | undefined {
    return this.pulls.find(({ open, pull }) => open && pull.branch === branch);
  }

  open(by: string, title: string, body: string, branch?: string): Topic {
    const act = this.act(by);
    const number = this.topics.size + 1;
    const lists = { labels: [], comments: [], labellings: [], reviews: [] };
    const topic: Topic = { ...act, ...lists, number, title, body, open: true, updated: act.time };
    if (branch) topic.pull = { branch, head: this.branches.get(branch) ?? '', draft: false, armed: false };
    this.topics.set(number, topic);
    this.note({ type: 'opened', item: number, by });
    return topic;
  }

  close(by: string, topic: Topic): void {
    if (!topic.open) return;
    this.act(by, topic);
    topic.open = false;
    if (topic.pull) topic.pull.armed = false;
    this.note({ type: 'closed', item: topic.number, by });
  }

  reopen(by: string, topic: Topic): void {
    if (topic.open) return;
    this.act(by, topic);
    topic.open = true;
    this.note({ type: 'opened', item: topic.number, by });
  }

  comment(by: string, topic: Topic, body: string): Remark {
    const act = this.act(by, topic);
    const remark = { ...act, id: String(act.tick), item: topic.number, body };
    topic.comments.push(remark);
    this.note({ type: 'commented', remark });
    return remark;
  }

  review(by: string, topic: Topic, verdict: Pick<Verdict, 'state' | 'sha' | 'body'>): void {
    topic.reviews.push({ ...this.act(by, topic), ...verdict });
  }

  /** False when the label was so already. */
  setLabel(by: string, topic: Topic, label: string, added: boolean): boolean {
    if (topic.labels.includes(label) === added) return false;
    topic.labels = added ? [...topic.labels, label] : topic.labels.filter((other) => other !== label);
    topic.labellings.push({ ...this.act(by, topic), label, added });
    return true;
  }

  /** A commit fails the tests also when the default branch did where it began, unless it is there to repair that. */
  passes({ sound, base, isRevert, paths }: Commit): boolean {
    return sound && (!!isRevert || paths.includes(REPAIR) || !!this.trunk[base]?.sound);
  }

  extendTrunk(paths: string[], by: string, sound = true): string {
    const sha = this.newSha();
    const commit = { sha, tree: sha, base: this.trunk.length, paths, sound, by };
    this.trunk.push(commit);
    this.commits.set(sha, commit);
    this.branches.set(TRUNK, sha);
    this.note({ type: 'advanced', position: commit.base, by, sound });
    return sha;
  }

  moveBranch(branch: string, commit: Commit): void {
    this.commits.set(commit.sha, commit);
    this.branches.set(branch, commit.sha);
    const topic = this.openPullOf(branch);
    if (topic) {
      const lag = this.random.chance(0.2) ? 3 * SECOND : 0;
      topic.pull.lag = { head: topic.pull.head, until: this.scheduler.now + lag };
      topic.pull.head = commit.sha;
      this.act(commit.by, topic);
    }
    for (const watch of this.headWatchers) watch(commit);
  }

  conflicts({ base, paths }: Commit): boolean {
    return this.trunk.slice(base + 1).some((later) => later.paths.some((path) => paths.includes(path)));
  }

  mergeability({ pull }: PullTopic): 'clean' | 'conflict' | 'behind' | 'blocked' {
    const { protection, mode } = this.rules;
    const commit = this.commitOf(pull.head);
    if (this.conflicts(commit)) return 'conflict';
    if (protection === 'strict' && commit.base < this.trunk.length - 1) return 'behind';
    const required = protection === 'none' ? [] : ['ci', 'agent-review', ...(mode === 'native' ? [PREVIEW_CHECK] : [])];
    const passed = required.every((name) => this.statuses.get(pull.head)?.get(name) === 'passed');
    return passed && !pull.draft ? 'clean' : 'blocked';
  }

  merge(by: string, topic: PullTopic, since: number): string {
    const { head, draft } = topic.pull;
    topic.pull.mergeSha = this.extendTrunk(
      this.commitOf(head).paths,
      by,
      this.passes(this.commitOf(head)) && !this.random.chance(BREAKS_ON_LANDING),
    );
    delete topic.pull.lag;
    this.note({ type: 'merged', pull: topic.number, head, by, since, draft });
    this.close(by, topic);
    return topic.pull.mergeSha;
  }

  setStatus(sha: string, name: string, state: 'passed' | 'failed' | 'pending'): void {
    this.statuses.set(sha, (this.statuses.get(sha) ?? new Map()).set(name, state));
    for (const topic of this.pulls) {
      if (!topic.pull.armed || this.mergeability(topic) !== 'clean') continue;
      this.trace?.('host', `auto-merges #${topic.number}`);
      this.merge('host', topic, this.tick);
    }
  }

  /** Changes with every write of ours that a maintainer could notice. */
  get ourWrites(): number {
    const ours = [...this.topics.values()].flatMap(({ comments, labellings }) => [...comments, ...labellings]);
    return this.logFiles.size + ours.filter(({ by }) => by === US).length;
  }
}
