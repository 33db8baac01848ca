import { changedFiles, EMPTY_TREE } from '../git/diff.ts';
import type { Act } from '../hosting/items.ts';
import { baseTip, diffBase, testMerge } from '../hosting/mergeability.ts';
import type { Pull, PushRecord, Run } from '../model/repository.ts';
import type { Activity, World } from '../model/world.ts';
import { toAssociation } from '../rest/shapes/accounts.ts';
import { runShape } from '../rest/shapes/runs.ts';
import { defaultWorkflows, disableDormant, isEnabled, type WorkflowFile, workflowsAt } from './catalogue.ts';
import { hasFilter, passes } from './filters.ts';
import { buildPayload, onDefaultBranch, type Seed } from './seeds.ts';
import { type Filters, quoteList } from './workflow.ts';

type Source = Omit<Seed, 'act' | 'file' | 'payload'>;

/** Where one event looks for workflows, and what their filters are held against. */
interface Occasion {
  source: Source;
  fits?: (filters: Filters) => boolean;
  changed?: () => Promise<string[]>;
}

const CODE_CHANGES = ['opened', 'synchronize', 'reopened'];
const SKIP = /\[(?:skip ci|ci skip|no ci|skip actions|actions skip)\]|^skip-checks: ?true$/im;
const MAX_CHAIN = 3;
/** Events that the simulator does not send, though it can do what causes them. */
const UNSENT_EVENTS = ['create', 'delete', 'fork', 'label', 'check_suite', 'pull_request_review_comment'];

function listens({ workflow }: WorkflowFile, event: string, action: string | undefined): boolean {
  const filters = workflow?.events.get(event);
  const types =
    filters?.types ?? (event === 'pull_request' || event === 'pull_request_target' ? CODE_CHANGES : undefined);
  return filters !== undefined && (types === undefined || quoteList(types).includes(action ?? ''));
}

async function pathsBetween({ repository }: Act, from: string, to: string): Promise<string[]> {
  return (await changedFiles(repository.git, from, to)).flatMap(({ path, previousPath }) => [
    path,
    previousPath ?? path,
  ]);
}

async function pushOccasions(act: Act, { ref, before, after }: PushRecord): Promise<Occasion[]> {
  const { git } = act.repository;
  const commit = after && (await git.commit(after));
  if (!commit || SKIP.test(commit.message)) return [];
  const [own, other] = ref.startsWith('refs/tags/') ? (['tags', 'branches'] as const) : (['branches', 'tags'] as const);
  const occasion: Occasion = {
    source: { event: 'push', ref, sha: commit.sha, title: commit.message.split('\n')[0] ?? '' },
    fits: (filters) =>
      hasFilter(filters, own) ? passes(filters, own, [ref.replace(/^refs\/[^/]+\//, '')]) : !hasFilter(filters, other),
  };
  const changed = async (): Promise<string[]> => {
    const common = before ?? (await git.mergeBase(onDefaultBranch(act).sha, commit.sha));
    return pathsBetween(act, common && common !== commit.sha ? common : (commit.parents[0] ?? EMPTY_TREE), commit.sha);
  };
  return [own === 'tags' ? occasion : { ...occasion, changed }];
}

async function pullOccasions(act: Act, { event, action }: Activity, pull: Pull): Promise<Occasion[]> {
  const { world, repository, by } = act;
  const { item, headSha } = pull;
  const about = { title: item.title, pull: item.number, headSha, headBranch: pull.head };
  const filtering: Omit<Occasion, 'source'> = {
    fits: (filters) => passes(filters, 'branches', [pull.base]),
    changed: async () => pathsBetween(act, await diffBase(repository, pull), headSha),
  };
  const target = { ...filtering, source: { ...about, ...onDefaultBranch(act), event: 'pull_request_target' } };
  const occasions = event === 'pull_request' && !by.grant ? [target] : [];

  // Make the costly test merge only if one of its two sides has a workflow that listens.
  const sides = await Promise.all([headSha, baseTip(repository, pull)].map((sha) => workflowsAt(repository, sha)));
  if (!sides.flat().some((file) => listens(file, event, action))) return occasions;
  if (event === 'pull_request' && SKIP.test((await repository.git.commit(headSha))?.message ?? '')) return occasions;
  const sha = pull.merged?.sha ?? (await testMerge(world, repository, pull))?.sha;
  if (!sha) return occasions;
  const fromFork = pull.headRepository !== repository;
  const held = by.grant !== undefined || (fromFork && toAssociation(repository, item.author) === 'NONE');
  const ref = pull.merged ? `refs/heads/${pull.base}` : `refs/pull/${item.number}/merge`;
  return [...occasions, { ...filtering, source: { ...about, event, ref, sha, fromFork, held } }];
}

async function listOccasions(act: Act, activity: Activity): Promise<Occasion[]> {
  const { event, action, item, push } = activity;
  const isHeldChange = event === 'pull_request' && CODE_CHANGES.includes(action ?? '');
  if (act.repository.lostEvents.includes(`${event}.${action}`)) return [];
  if (act.by.grant && !isHeldChange && event !== 'repository_dispatch') return [];
  if (push) return pushOccasions(act, push);
  if (item?.pull && event.startsWith('pull_request')) return pullOccasions(act, activity, item.pull);
  return [{ source: { event, ...(activity.commit ?? onDefaultBranch(act)), ...(item && { title: item.title }) } }];
}

/** A broken file gets one failed run when it is first met, so that nobody waits for it in vain. */
function isNewlyBroken({ repository }: Act, { path, error }: WorkflowFile): boolean {
  return error !== undefined && !repository.runs.some((run) => run.path === path && run.error === error);
}

/** The runs that something done in a repository starts. */
export async function listSeeds(world: World, activity: Activity): Promise<Seed[]> {
  const { repository, by, action } = activity;
  const act = { world, repository, by };
  const seeds: Seed[] = [];
  await disableDormant(world, repository);
  for (const { source, fits, changed } of repository.settings.actionsEnabled
    ? await listOccasions(act, activity)
    : []) {
    for (const file of await workflowsAt(repository, source.sha)) {
      const unsent = UNSENT_EVENTS.find((event) => file.workflow?.events.has(event));
      if (unsent) world.unmodelled.add(`The simulator does not send the ${unsent} event of ${file.path}`);
      const filters = file.workflow?.events.get(source.event) ?? {};
      const isTriggered =
        listens(file, source.event, action) &&
        (fits?.(filters) ?? true) &&
        (!changed || !hasFilter(filters, 'paths') || passes(filters, 'paths', await changed()));
      if (!isEnabled(repository, file.path) || !(isTriggered || isNewlyBroken(act, file))) continue;
      const isBlocked = source.event === 'pull_request_target' && !repository.private && isTriggered;
      const error = "GitHub's default policy blocks pull_request_target in public repositories";
      const payload = buildPayload(act, { action, ...(await activity.payload?.()) });
      seeds.push({ ...source, act, payload, file: isBlocked ? { path: file.path, error } : file });
    }
  }
  return seeds;
}

/** The `workflow_run` runs that a change in this run starts. A run that a job's token started has none. */
export async function listFollowers(world: World, run: Run, action: string): Promise<Seed[]> {
  const { repository } = run;
  if (run.byToken || run.depth >= MAX_CHAIN) return [];
  const act = { world, repository, by: { user: run.actor, origin: {} } };
  const own = { action, workflow_run: runShape(act, run) };
  const followers = (await defaultWorkflows(repository)).filter((file) => {
    const filters = file.workflow?.events.get('workflow_run') ?? {};
    return (
      isEnabled(repository, file.path) &&
      listens(file, 'workflow_run', action) &&
      quoteList(filters.workflows).includes(run.workflow?.name ?? run.path) &&
      passes(filters, 'branches', [run.headBranch])
    );
  });
  const shared = { act, event: 'workflow_run', depth: run.depth + 1, ...onDefaultBranch(act) };
  return followers.map((file) => ({ ...shared, file, payload: buildPayload(act, own) }));
}
