import { isLockfile, isManifest } from '../checks/proof/file-kinds.ts';
import type { FileDiff, PullSummary } from '../facts.ts';
import { LISTED_PATHS, listCited } from '../log/citations.ts';
import { isListedBot, isTheirs, type Situation, type World } from '../situation.ts';
import { codeSpan } from '../text/format.ts';
import { measureVersions, SIZES } from './version-steps.ts';

/** Whether a bot's pull request is no more than a small update of versions. */

export interface UpdateVerdict {
  /** The manifests and lockfiles that `autonomy.merge_updates` frees from approval. */
  freed: string[];
  /** Why that setting does not cover this update. */
  obstacle?: string;
}

/** Judges a bot's update against `autonomy.merge_updates`. Only the diff counts, and not what the bot says of it. */
export function judgeUpdate(situation: Situation, diff: readonly FileDiff[]): UpdateVerdict {
  const { pull, policy, state } = situation;
  const allowed = policy.autonomy.merge_updates;
  if (allowed === 'none' || !pull || !isTheirs(situation) || !isBotsUpdate(situation, pull)) return { freed: [] };
  const refuse = (why: string): UpdateVerdict => ({
    freed: [],
    obstacle: `\`autonomy.merge_updates: ${allowed}\` does not cover it: ${why}.`,
  });
  const files = diff.filter(({ path }) => isLockfile(path) || isManifest(path));
  const steps = files.flatMap((file) =>
    measureVersions(file, isLockfile(file.path)).map((step) => ({ ...step, path: file.path })),
  );
  const larger = steps.find(({ size }) => size > SIZES.indexOf(allowed));
  if (larger) return refuse(`${codeSpan(larger.path)} ${larger.what}`);
  if (steps.every(({ size }) => size === 0)) return refuse('it raises no version in a manifest or a lockfile');
  const mended = state.branch.accepted.flatMap((record) => listCited(record, 'path'));
  const isTouched = mended.length >= LISTED_PATHS || files.some(({ path }) => mended.includes(path));
  return isTouched ? refuse('an agent has changed its manifests') : { freed: files.map(({ path }) => path) };
}

export function isBotsUpdate({ policy }: Pick<World, 'policy'>, { author, fromFork, draft }: PullSummary): boolean {
  return !fromFork && !draft && isListedBot(policy.autonomy.adopt_from, author);
}
