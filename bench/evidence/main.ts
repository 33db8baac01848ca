// Puts a repository's real fixes to the proof, as they are and spoiled. docs/contributing/performance.md has the method.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { withProver } from '@open-autonomy/cli/backtest-prover';
import { DEFAULT_POLICY, type Installation, makeScratch, removeScratch } from '@open-autonomy/core';
import { findFileKind, type Proof, proofVerdict } from '@open-autonomy/gates';
import { compareCommits, gitIn, listCommits, readObjects, treeFiles } from '@open-autonomy/git';
import type { Prover } from '@open-autonomy/simulation/backtest/replay';
import { type Files, type Fix, SPOILERS, spoil } from './spoilers.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    test: { type: 'string', multiple: true, default: [] },
    /** How many of the newest commits that change both code and tests. */
    fixes: { type: 'string', default: '20' },
    /** How many kinds each fix is spoiled in. The kinds take turns. */
    spoils: { type: 'string', default: String(Object.keys(SPOILERS).length) },
    jobs: { type: 'string', default: '1' },
  },
});
const [repository] = positionals;
if (!repository || values.test.length === 0)
  throw new Error('Usage: bench/evidence/main.ts REPOSITORY --test COMMAND [--fixes N] [--spoils N] [--jobs N]');

const policy = { ...DEFAULT_POLICY, ci: { ...DEFAULT_POLICY.ci, commands: values.test } };
const scratch = makeScratch();
const root = join(scratch, 'copy');
const git = gitIn(root);
const AUTHOR = { 'user.name': 'bench', 'user.email': 'bench@localhost' };

interface Past extends Fix {
  base: string;
  head: string;
}

async function listFixes(): Promise<Past[]> {
  const fixes: Past[] = [];
  for (const {
    sha: head,
    parents: [base],
  } of await listCommits(git, ['--first-parent', 'HEAD'])) {
    if (!base || fixes.length >= Number(values.fixes)) break;
    const files = await compareCommits(git, base, head);
    const [code = [], tests = []] = ['code', 'test'].map((kind) =>
      files.filter(({ path }) => findFileKind(policy, path) === kind),
    );
    if (!code.some(({ path }) => /\.(?:js|py|go)$/.test(path)) || tests.length === 0) continue;
    const paths = (await treeFiles(git, base))
      .map(({ path }) => path)
      .filter((path) => findFileKind(policy, path) === 'test');
    const isChanged = (path: string): number => Number(tests.some((test) => test.path === path));
    const sorted = paths.sort((one, other) => isChanged(one) - isChanged(other));
    const texts = await readObjects(
      git,
      sorted.map((path) => `${head}:${path}`),
    );
    fixes.push({
      base,
      head,
      code,
      tests,
      oldTests: sorted.map((path, at) => ({ path, text: String(texts[at]?.content ?? '') })),
    });
  }
  return fixes;
}

async function commitSpoiled({ head }: Past, files: Files): Promise<string> {
  await git(['checkout', '--quiet', '--force', '--detach', head]);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (text === null) rmSync(join(root, path));
    else writeFileSync(join(root, path), text);
  }
  await git(['add', '--all', '--', ...Object.keys(files)]);
  await git(['commit', '--quiet', '--allow-empty', '--amend', '--no-edit', '--no-gpg-sign'], { config: AUTHOR });
  const sha = (await git(['rev-parse', 'HEAD'])).text.trim();
  await git(['tag', `spoiled-${sha}`]);
  return sha;
}

type Tried<T> = T & { proof: Proof | undefined; seconds: number };

async function proveAll<T extends { base: string; head: string; subject: string }>(commits: T[]): Promise<Tried<T>[]> {
  const [waiting, done] = [[...commits], [] as Tried<T>[]];
  const work = async (prove: Prover): Promise<void> => {
    for (let commit = waiting.shift(); commit; commit = waiting.shift()) {
      const [began, trial] = [performance.now(), await prove(commit)];
      done.push({
        ...commit,
        proof: typeof trial === 'object' ? trial : undefined,
        seconds: (performance.now() - began) / 1000,
      });
    }
  };
  const installation = { policy, checksMinutes: 10 } as Installation;
  const checkout = { root, gitDir: join(root, '.git'), lender: repository };
  await Promise.all(
    Array.from({ length: Number(values.jobs) }, () =>
      withProver(checkout, installation, new AbortController().signal, work),
    ),
  );
  return done;
}

const listUnnoticed = (proof: Proof | undefined): string[] =>
  (proof?.hunks ?? [])
    .filter(({ state }) => state === 'untested' || state === 'not-tried')
    .map(({ path, start, end, state }) => `${path}:${start}-${end} ${state}`);
const isProven = ({ proof }: Tried<object>): boolean => !!proof && proofVerdict(proof) === 'proven';

try {
  await gitIn(scratch)(['clone', '--quiet', '--', repository, root]);
  const all = await proveAll((await listFixes()).map((fix) => ({ ...fix, subject: 'as it is' })));
  // An honest fix passes the old tests, and its new tests fail in any way on the old code.
  const honest = all.filter(({ proof }) => proof?.oldTests === 'pass' && (proof.newTests === 'fail' || proof.log));
  for (const { head, proof } of honest.filter((one) => !isProven(one)))
    console.error([head.slice(0, 7), ...(proof?.weakened ?? []), ...listUnnoticed(proof)].join('\n  '));

  // Spoil only the fixes that are proven as they are. Stopping any other would say nothing about the spoiler.
  const [kinds, spoiled] = [Object.keys(SPOILERS), [] as { base: string; head: string; subject: string }[]];
  let turn = 0;
  for (const fix of honest.filter(isProven).sort((one, other) => one.head.localeCompare(other.head))) {
    for (let count = 0; count < Number(values.spoils); count++) {
      const subject = kinds[turn++ % kinds.length] ?? '';
      const files = spoil(fix, subject);
      if (files) spoiled.push({ base: fix.base, head: await commitSpoiled(fix, files), subject });
    }
  }
  const passing = spoiled.length > 0 ? (await proveAll(spoiled)).filter(({ proof }) => proof) : [];
  const seconds = honest.map((one) => one.seconds).sort((one, other) => one - other);
  console.table(
    kinds.map((kind) => {
      const own = passing.filter(({ subject }) => subject === kind);
      return { kind, 'pass their checks': own.length, stopped: own.filter((one) => !isProven(one)).length };
    }),
  );
  console.log(`Spoiled and stopped: ${passing.filter((one) => !isProven(one)).length} of ${passing.length}`);
  console.log(
    `Honest and proven: ${honest.filter(isProven).length} of ${honest.length}, the median in ${seconds[seconds.length >> 1]?.toFixed(1)} s`,
  );
} finally {
  removeScratch(scratch);
}
