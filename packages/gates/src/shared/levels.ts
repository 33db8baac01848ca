import { LEVELS, type Level, type Policy } from '@open-autonomy/core';
import { pathMatcher } from './globs.ts';
import { hasLabel, LEVEL_LABELS } from './labels.ts';

export interface EffectiveLevel {
  level: Level;
  /** What set it, for a message. */
  source: string;
}

/** The strictest of the repository's level and those of the labels and paths. */
export function resolveLevel(policy: Policy, labels: readonly string[], paths: readonly string[] = []): EffectiveLevel {
  const { level, levels } = policy.autonomy;
  const candidates: EffectiveLevel[] = [
    { level, source: '`autonomy.level`' },
    ...[...Object.entries(LEVEL_LABELS), ...Object.entries(levels.labels)]
      .filter(([label]) => hasLabel(labels, label))
      .map(([label, level]) => ({ level, source: `the label \`${label}\`` })),
    ...Object.entries(levels.paths)
      .filter(([glob]) => paths.some(pathMatcher([glob], { anyCase: true })))
      .map(([glob, level]) => ({ level, source: `the path \`${glob}\`` })),
  ];
  return candidates.reduce((strictest, next) => (reaches(next, strictest.level) ? strictest : next));
}

export function reaches({ level }: EffectiveLevel, needed: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(needed);
}

export function describeLevel({ level, source }: EffectiveLevel): string {
  return `the autonomy level is \`${level}\`, set by ${source}`;
}
