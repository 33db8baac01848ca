import isNewer from 'semver/functions/gt.js';
import validVersion from 'semver/functions/valid.js';

/** The `### Upgrading` sections of the releases after `from`, up to and including `to`, oldest first. */
export function releaseNotes(changelog: string, from: string, to: string): string[] {
  return changelog
    .replaceAll('\r\n', '\n')
    .split(/^## /m)
    .slice(1)
    .flatMap((release) => {
      const version = validVersion(release.split(/\s/, 1)[0]);
      if (!version || !isNewer(version, from) || isNewer(version, to)) return [];
      const steps = release.split(/^### /m).find((section) => section.startsWith('Upgrading\n'));
      return steps ? [`Release ${version}: ${steps.slice('Upgrading'.length).trim()}`] : [];
    })
    .reverse();
}
