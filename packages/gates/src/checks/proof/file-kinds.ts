import { INSTALL_DIR, listOfEcosystems, type Policy } from '@open-autonomy/core';
import { pathMatcher } from '../../shared/globs.ts';

/** An `exempt` file needs no test. A `manifest` says what is installed, which no run of the tests can vary. */
export type FileKind = 'test' | 'exempt' | 'manifest' | 'code';

const anywhere = (names: string[]): ((path: string) => boolean) => pathMatcher(names.map((name) => `**/${name}`));

export const isLockfile = anywhere(listOfEcosystems('lockfiles'));
export const isManifest = anywhere(listOfEcosystems('manifests'));

/** Snapshots, golden files and fixtures. They count as tests whatever `proof.test_paths` says. */
const isExpectation = anywhere([
  '*.{snap,golden,ambr,expected}',
  '*.{snap,golden,expected,approved,verified}.*',
  '{__snapshots__,snapshots,testdata,test-data,test_data,golden,goldens,expected,fixtures,__fixtures__}/**/!(*.{js,mjs,cjs,ts,jsx,tsx,py,go,rs,java,rb,php})',
]);

const PROSE =
  /\.(?:md|markdown|rst|adoc|asciidoc|rdoc|pod|txt|png|jpe?g|gif|webp|avif|ico|svg|pdf)$|(?:^|\/)(?:README|LICEN[SC]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGELOG|CHANGES|HISTORY|NEWS)$/i;
/** Files that need no test: other gates judge the roadmap and the workflows, and types do not run. */
const NEVER_RUNS = new RegExp(
  `^(?:\\${INSTALL_DIR}|\\.github/workflows)/[^/]+\\.ya?ml$|\\.d\\.[cm]?ts$|\\.pyi$|(?:^|/)py\\.typed$`,
);

/** Matches a changelog fragment. The first group is its folder, which holds a file for each change. */
export const FRAGMENT_FOLDER =
  /^((?:.*\/)?(?:\.changeset|\.changes\/unreleased|newsfragments|changelog\.d|(?:changelogs?|releasenotes)\/(?:unreleased|fragments|notes)))\/[^/]+(?<!\.[cm]?[jt]s|\.py|\.sh)$/;
const TOWNCRIER_FRAGMENT =
  /\/(?:\d+|\+[\w-]+)\.(?:feature|bugfix|doc|removal|misc|change|deprecation|breaking)(?:\.\d+)?$/;

export function findFileKind({ proof }: Policy, path: string): FileKind {
  if (isManifest(path) || isLockfile(path)) return pathMatcher(proof.exempt_paths)(path) ? 'exempt' : 'manifest';
  if (!/(?:^|\/)README[^/]*$/i.test(path) && (pathMatcher(proof.test_paths)(path) || isExpectation(path)))
    return 'test';
  const isFragment = TOWNCRIER_FRAGMENT.test(path) || (FRAGMENT_FOLDER.test(path) && !path.endsWith('.json'));
  const isProse = isFragment || (PROSE.test(path) && !path.endsWith('CMakeLists.txt'));
  return isProse || NEVER_RUNS.test(path) || pathMatcher(proof.exempt_paths)(path) ? 'exempt' : 'code';
}
