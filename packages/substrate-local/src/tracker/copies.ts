/** Git does not note that a commit is a squash, a cherry-pick or a rebase of a branch. Its content tells. */

import { git, tryGit } from '@open-autonomy/git';
import { mergedTree } from './landing.ts';

const MAX_CANDIDATES = 20;
const MAX_PATHS = 100;

/** A person's commit on `base` that is exactly the merge of `head` into its parent. */
export async function findCopy(gitDir: string, base: string, head: string): Promise<string | undefined> {
  const { code, text } = await tryGit(gitDir, ['diff', '--name-only', '--no-renames', '-z', `${base}...${head}`]);
  const paths = code === 0 ? text.split('\0').filter(Boolean).slice(0, MAX_PATHS) : [];
  if (paths.length === 0) return undefined;
  const listing = await git(gitDir, [
    ...['--literal-pathspecs', 'log', '--first-parent', `--max-count=${MAX_CANDIDATES}`, '--format=%H %T %P'],
    ...['--invert-grep', '--grep=^Decision-Log:', `${head}..${base}`, '--', ...paths],
  ]);
  for (const line of listing.split('\n').filter(Boolean).reverse()) {
    const [commit, tree, parent] = line.split(' ');
    if (parent && (await mergedTree(gitDir, parent, head)) === tree) return commit;
  }
  return undefined;
}
