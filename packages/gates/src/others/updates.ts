import type { FileDiff } from '../facts.ts';
import { ofKind } from '../log/history.ts';
import { LISTED_PATHS } from '../results/publish.ts';
import { pathMatcher } from '../rules/globs.ts';
import type { Situation } from '../situation.ts';
import { isBotsUpdate, isTheirs } from './take-over.ts';

/** Whether a bot's pull request is no more than a small update of versions. */

const SIZES = ['none', 'patch', 'minor', 'major'] as const;
const isLockfile = pathMatcher([
  '**/{*.lock,package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,go.sum,packages.lock.json,*.lockfile}',
]);
const isManifest = pathMatcher([
  '**/{package.json,pyproject.toml,*requirements*.txt,Pipfile,Cargo.toml,go.mod,Gemfile,composer.json,pom.xml,*.gradle,*.gradle.kts,libs.versions.toml,*.csproj}',
]);
const VERSION = /\d+(?:\.\d+)+/g;
/** As Dependabot and Renovate announce one. */
const ANNOUNCED = /(?:\bfrom |`)[~^=v]*(\d+(?:\.\d+)+)`? (?:to|->|→) `?[~^=v]*(\d+(?:\.\d+)+)/g;

/** Before 1.0 each number means as much as the one before it does later. */
function measureStep(from = '', to = ''): number {
  const [old, now] = [from.split('.'), to.split('.')];
  const place = now.findIndex((part, at) => part !== old[at]);
  return place < 0 ? 0 : Math.min(3, Math.max(1, 3 - place + (old[0] === '0' ? 1 : 0)));
}

/** A line that changes in any other way counts as a major update. */
function measureManifest({ patch }: FileDiff): number[] {
  const lines = (sign: string): string[] =>
    patch
      .slice(patch.indexOf('\n@@') + 1)
      .split('\n')
      .filter((line) => line.startsWith(sign))
      .map((line) => line.slice(1));
  const [removed, added] = [lines('-'), lines('+')];
  if (removed.length !== added.length || added.length === 0) return [3];
  return removed.flatMap((old, at) => {
    const now = added[at] ?? '';
    if (old.replace(VERSION, '') !== now.replace(VERSION, '')) return [3];
    return (old.match(VERSION) ?? []).map((version, place) => measureStep(version, now.match(VERSION)?.[place]));
  });
}

/** The manifests and lockfiles that `autonomy.merge_updates` frees from approval. None if an agent has touched one. */
export function updatedManifests(situation: Situation, diff: readonly FileDiff[]): string[] {
  const { pull, policy, history } = situation;
  if (!pull || !isTheirs(situation) || !isBotsUpdate(situation, pull)) return [];
  const files = diff.filter(({ path }) => isLockfile(path) || isManifest(path));
  const mended = ofKind(history, 'publish/accepted').flatMap(({ evidence }) => evidence);
  const manifests = files.filter(({ path }) => isManifest(path));
  const steps =
    manifests.length > 0
      ? manifests.flatMap(measureManifest)
      : [...`${pull.title}\n${pull.body}`.matchAll(ANNOUNCED)].map(([, from, to]) => measureStep(from, to));
  const isSmall =
    steps.some((size) => size > 0) && steps.every((size) => size <= SIZES.indexOf(policy.autonomy.merge_updates));
  // A record lists only the first paths of a large change.
  const isUntouched = mended.length < LISTED_PATHS && !files.some(({ path }) => mended.includes(`path:${path}`));
  return isSmall && isUntouched ? files.map(({ path }) => path) : [];
}
