import { decodeText, type Installation, UserError } from '@open-autonomy/core';
import {
  type FileDiff,
  findDeveloper,
  folderOf,
  judgePastChange,
  type PastChange,
  type PastOutcome,
  type Proof,
  type ProofVerdict,
  proofVerdict,
  type Steering,
} from '@open-autonomy/gates';
import { commitChanges, commitDiffs, type Git, listCommits, MODE, readObjects, treeFiles } from '@open-autonomy/git';
import { readSteering, type SteeringSources } from '@open-autonomy/runtime';

/** Passes a repository's own commits through the gates. */

export interface Replayed extends PastOutcome {
  sha: string;
  subject: string;
  folders: string[];
  proof: ProofVerdict | 'failed' | null;
  /** What that verdict rests on. */
  evidence: Proof | undefined;
}

export type Prover = (commit: { base: string; head: string; subject: string }) => Promise<PastChange['trial']>;

/** Reads what steers the tests, and who owns what, from the commit that is checked out. */
function readTodaysSteering(git: Git, installation: Installation, tip: string, paths: string[]): Promise<Steering> {
  const readFiles = async (commit: string, wanted: string[]): Promise<Map<string, Buffer>> => {
    const plain = wanted.filter((path) => !path.includes('\n'));
    const blobs = await readObjects(
      git,
      plain.map((path) => `${commit}:${path}`),
    );
    return new Map(
      plain.flatMap((path, at) => (blobs[at]?.type === 'blob' ? [[path, blobs[at].content] as const] : [])),
    );
  };
  const repository: SteeringSources['repository'] = {
    readFiles,
    readFile: async (commit, path) => decodeText((await readFiles(commit, [path])).get(path) ?? ''),
    listFiles: async (commit) =>
      (await treeFiles(git, commit)).map(({ path, mode }) => ({ path, isLink: mode === MODE.link })),
  };
  return readSteering(
    { installation, repository, host: { hasNoAccounts: true, access: async () => 'none' } },
    tip,
    paths,
  );
}

/** Replays the last `count` commits, newest first. A first commit changes nothing that was there, so it is left out. */
export async function replay(
  git: Git,
  installation: Installation,
  count: number,
  { prove, see }: { prove?: Prover; see?: ((commit: Replayed, diff: FileDiff[]) => void) | undefined } = {},
): Promise<Replayed[]> {
  const developer = findDeveloper(installation.profile);
  if (!developer)
    throw new UserError(
      `The profile ${installation.profile.name} has no agent that proposes changes, so there is nothing to test.`,
    );
  const listed = await listCommits(git, ['--first-parent', `--max-count=${count}`, 'HEAD']);
  const commits = listed.flatMap(({ sha, parents: [parent], message }) =>
    parent ? [{ sha, parent, subject: message.split('\n', 1)[0] ?? '' }] : [],
  );
  const allChanges = await commitChanges(git, commits);
  const steering = await readTodaysSteering(git, installation, 'HEAD', [
    ...new Set(allChanges.flat().map(({ path }) => path)),
  ]);
  const owners = new Map(steering.owned.map((entry) => [entry.path, entry]));
  const replayed: Replayed[] = [];
  const diffs = commitDiffs(git, commits);
  for (const [at, { sha, parent, subject }] of commits.entries()) {
    const changes = allChanges[at] ?? [];
    const paths = changes.map(({ path }) => path);
    const trial = await prove?.({ base: parent, head: sha, subject });
    const owned = paths.flatMap((path) => owners.get(path) ?? []);
    const facts = { changes, diff: (await diffs.next()).value ?? [], steering: { ...steering, owned } };
    const proof = trial === undefined || trial === 'not run' ? null : trial === 'failed' ? trial : proofVerdict(trial);
    const commit: Replayed = {
      sha,
      subject,
      folders: [...new Set(paths.map(folderOf))],
      proof,
      evidence: typeof trial === 'object' ? trial : undefined,
      ...judgePastChange(installation, developer, { ...facts, subject, trial }),
    };
    see?.(commit, facts.diff);
    replayed.push(commit);
  }
  return replayed;
}
