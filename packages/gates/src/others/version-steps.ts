/** How far the diff of a manifest or a lockfile moves versions. Whatever else it does counts as the largest step. */

import type { FileDiff } from '../facts.ts';
import { codeSpan, oneLine } from '../text/format.ts';

export const SIZES = ['none', 'patch', 'minor', 'major'] as const;
const MAJOR = SIZES.indexOf('major');

export interface VersionStep {
  /** An index into `SIZES`. */
  size: number;
  /** What the file does, in words. */
  what: string;
}

const VERSION = /\d+(?:\.\d+)+/g;
/** What a lockfile says about a version's files: their hashes, times and sizes. */
const FINGERPRINT = new RegExp(
  [
    /\b(?:sha\d+[-:=]|h1:)[\w+/=]+|[\w+/]{86}==/,
    /\b(?:[0-9a-f]{2}\/[0-9a-f]{2}\/|\w{1,4}\/)?[0-9a-f]{32,}\b/,
    /\b\d{4}-\d\d-\d\dT[\d:.+-]+Z?|\bsize = \d+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
/**
 * The sign of a version range, which is ignored in a lockfile. There a range only repeats what a package asks for, and
 * the package's own entry says what is installed.
 */
const RANGE_SIGN = /(?:[~^]|>=)(?=\d)/g;
/** The digest of the manifest, which changes with any version in it. */
const OWN_DIGEST = /content-hash|PODFILE CHECKSUM/;

/** The size of the step between two versions. Before 1.0, a step counts as one size larger. */
function measureStep(from: string, to: string): VersionStep {
  const [old, now] = [from.split('.').map(Number), to.split('.').map(Number)];
  const place = [...Array(Math.max(old.length, now.length)).keys()].find((at) => old[at] !== now[at]);
  if (place === undefined) return { size: 0, what: `keeps ${from}` };
  const isRise = (now[place] ?? -1) > (old[place] ?? -1);
  const size = isRise ? Math.min(MAJOR, Math.max(1, MAJOR - place + (old[0] === 0 ? 1 : 0))) : MAJOR;
  return { size, what: `goes from ${from} to ${to}` };
}

/**
 * The version steps in one hunk. Each added line must replace a removed one that differs from it in nothing but
 * versions.
 */
function measureHunk(hunk: string, isLockfile: boolean): VersionStep[] {
  const group = (sign: string): Map<string, string[]> => {
    const byShape = new Map<string, string[]>();
    for (const line of hunk.split('\n').filter((one) => one.startsWith(sign) && !OWN_DIGEST.test(one))) {
      const text = isLockfile ? line.slice(1).replace(FINGERPRINT, '#').replace(RANGE_SIGN, '') : line.slice(1);
      const shape = text.replace(VERSION, '*');
      byShape.get(shape)?.push(text) ?? byShape.set(shape, [text]);
    }
    return byShape;
  };
  const [removed, added] = [group('-'), group('+')];
  const other = (verb: string, line = ''): VersionStep => ({
    size: MAJOR,
    what: `${verb} ${codeSpan(oneLine(line, 100))}`,
  });
  const steps = [...added].flatMap(([shape, lines]) => {
    const before = removed.get(shape) ?? [];
    if (before.length !== lines.length) return [other('adds', lines.at(-1))];
    return lines.flatMap((line, at) => {
      const versions = line.match(VERSION) ?? [];
      return (before[at]?.match(VERSION) ?? []).map((from, place) => measureStep(from, versions[place] ?? ''));
    });
  });
  // A package that leaves a lockfile brings no new code.
  const dropped = isLockfile ? undefined : [...removed].find(([shape]) => !added.has(shape))?.[1];
  if (dropped) return [...steps, other('removes', dropped[0])];
  const swapsContent = added.size > 0 && steps.every(({ size }) => size === 0);
  return swapsContent ? [{ size: MAJOR, what: 'changes what is installed, under the same version' }] : steps;
}

export function measureVersions({ patch, unreadable }: FileDiff, isLockfile: boolean): VersionStep[] {
  const hunks = patch.split(/^@@.*\n/m).slice(1);
  if (unreadable || hunks.length === 0) return [{ size: MAJOR, what: 'cannot be read as a diff' }];
  return hunks.flatMap((hunk) => measureHunk(hunk, isLockfile));
}
