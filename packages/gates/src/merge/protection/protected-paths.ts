import { posix } from 'node:path';
import type { Installation } from '@open-autonomy/core';
import type { PathChange } from '../../facts.ts';
import { pathMatcher } from '../../shared/globs.ts';
import { steersAgents, steersTools } from './kinds.ts';

type Rules = Pick<Installation, 'profile' | 'policy'>;

/** What the default branch says about its own files. */
export interface Steering {
  /** Each symbolic link, with its target as written. */
  links: Record<string, string>;
  /** The files that `ci.commands` or a protected file runs or includes. */
  reached: string[];
  /** The changed paths that have code owners of their own. `logins` are those who can approve for them. */
  owned: { path: string; owners: string[]; logins: string[] }[];
}

/** What steers or checks the agents. No policy can take these out. */
const CONTROL_PATHS = [
  '.github',
  '.open-autonomy',
  '.gitmodules',
  '**/CODEOWNERS',
  'docs/standards',
  'docs/CONSTITUTION.md',
  'GOALS.md',
  'PROGRAM.md',
];
const MAX_ALIASES = 100;

/** Whether a path is protected under this very name. */
export function protectedMatcher(
  { profile, policy }: Rules,
  reached: readonly string[] = [],
): (path: string) => boolean {
  const { constitution, vision, roadmap } = profile.documents;
  const behaviors = profile.agents.map((agent) => agent.behavior.path);
  const isControl = pathMatcher([...CONTROL_PATHS, ...behaviors, constitution, vision ?? ''], { anyCase: true });
  const isListed = pathMatcher(policy.risk.human_required_paths, { anyCase: true });
  const isExempt = pathMatcher(policy.risk.exempt_paths);
  const isReached = new Set(reached.map((path) => path.toLowerCase()));
  return (path) =>
    (isControl(path) && path !== roadmap) ||
    steersAgents(path) ||
    (!isExempt(path) && (isListed(path) || steersTools(path) || isReached.has(path.toLowerCase())));
}

export function linkedPath(link: string, target: string): string {
  return posix.join(posix.dirname(link), target).replace(/\/$/, '');
}

/** A path, and every other by which links lead to the same file. */
export function listNames(path: string, links: Steering['links']): string[] {
  const names = new Set([path]);
  for (const name of names) {
    for (const [link, target] of Object.entries(links)) {
      const to = linkedPath(link, target);
      if ((name === to || name.startsWith(`${to}/`)) && names.size < MAX_ALIASES)
        names.add(link + name.slice(to.length));
    }
  }
  return [...names];
}

export function isIndirect({ kind, mode }: PathChange): boolean {
  return kind !== 'deleted' && (mode === 'link' || mode === 'submodule');
}

/** The changed paths that only a maintainer may approve. */
export function protectedPaths(rules: Rules, changes: readonly PathChange[], { links, reached }: Steering): string[] {
  const isProtected = protectedMatcher(rules, reached);
  const leadsAstray = ({ path, linkTarget }: PathChange): boolean => {
    if (linkTarget === undefined || posix.isAbsolute(linkTarget)) return true;
    const target = linkedPath(path, linkTarget);
    return /^(?:\.\.?|\.git)(?:\/|$)/i.test(target) || isProtected(target);
  };
  // Whether a link takes the place of a folder with protected files, and so brings its own files under their names.
  const coversProtected = ({ path }: PathChange): boolean =>
    isProtected(`${path}/standards`) || reached.some((file) => file.startsWith(`${path}/`));
  return changes
    .filter(
      (change) =>
        listNames(change.path, links).some(isProtected) ||
        (isIndirect(change) && (leadsAstray(change) || coversProtected(change))),
    )
    .map(({ path }) => path);
}
