import { needsNoProof, type Proof, proofVerdict } from '@open-autonomy/gates';
import type { Replayed } from './replay.ts';

/** The shares of a backtest, as tables for the terminal and for the page. */

export interface Table {
  title: string;
  /** The first row is the heading. */
  rows: string[][];
}

const OUTCOMES: Record<Replayed['outcome'], string> = {
  merge: 'Would merge unattended',
  person: 'Would wait for a person',
  refused: 'Would be refused',
};
const REASONS: Record<Replayed['concerns'][number]['kind'], string> = {
  review: 'Its review leaves it to a maintainer',
  'protected-path': 'Changes a protected path',
  'code-owner': 'Needs a code owner',
  topic: 'Concerns a reserved topic',
  size: 'Is too large',
  'outside-auto-merge-paths': 'Is outside auto_merge_paths',
  tests: 'Weakens a test, or is not shown by the tests',
  unseen: 'Cannot be shown whole to the reviewer',
  level: 'Has a path with a stricter level',
  'not-allowed': 'Changes what no agent may',
  failed: 'Fails its own checks',
  'not-run': 'Its checks could not be run',
};
const MAX_FOLDERS = 20;

export function nameProof(proof: Proof): string {
  return needsNoProof(proof) ? 'changes no code' : proofVerdict(proof);
}

function share(part: number, whole: number): string {
  return `${Math.round((100 * part) / whole)}%`;
}

/** The largest group first. */
function groupBy(commits: Replayed[], keys: (commit: Replayed) => string[]): [string, Replayed[]][] {
  const groups = new Map<string, Replayed[]>();
  for (const commit of commits)
    for (const key of new Set(keys(commit))) groups.get(key)?.push(commit) ?? groups.set(key, [commit]);
  return [...groups].sort(([, one], [, other]) => other.length - one.length);
}

export function summariseBacktest(commits: Replayed[]): Table[] {
  const counted = (title: string, keys: (commit: Replayed) => string[]): Table => ({
    title,
    rows: [
      [title, 'Commits', 'Share'],
      ...groupBy(commits, keys).map(([key, { length }]) => [key, String(length), share(length, commits.length)]),
    ],
  });
  const byFolder = groupBy(commits, ({ folders }) => folders)
    .slice(0, MAX_FOLDERS)
    .map(([folder, group]) => [
      folder,
      String(group.length),
      ...Object.keys(OUTCOMES).map((wanted) =>
        share(group.filter(({ outcome }) => outcome === wanted).length, group.length),
      ),
    ]);
  return [
    counted('Outcome', ({ outcome }) => [OUTCOMES[outcome]]),
    counted('Reason', ({ concerns }) => concerns.map(({ kind }) => REASONS[kind])),
    counted('Proof', ({ proof, evidence }) => (evidence ? [nameProof(evidence)] : proof ? [proof] : [])),
    { title: 'Folder', rows: [['Folder', 'Commits', 'Merge', 'Person', 'Refused'], ...byFolder] },
  ].filter(({ rows }) => rows.length > 1);
}
