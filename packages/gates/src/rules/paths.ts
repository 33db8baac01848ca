import { posix } from 'node:path';
import type { Agent, Installation, Profile } from '@open-autonomy/core';
import type { PathChange } from '../facts.ts';
import { someOf } from '../text/format.ts';
import { pathMatcher } from './globs.ts';
import { describeLevel, levelOf, reaches } from './levels.ts';

type Rules = Pick<Installation, 'profile' | 'policy'>;

const isWorkflow = pathMatcher(['.github/workflows'], { anyCase: true });

/** What steers or checks the agents. No policy can take these out. */
const CONTROL_PATHS = [
  '.github',
  '.open-autonomy',
  '.gitmodules',
  '**/{.codex,.claude,.agents,.cursor,.gemini}',
  '**/{AGENTS,AGENTS.override,CLAUDE,CLAUDE.local,GEMINI}.md',
  '**/{.mcp.json,.claude.json,.cursorrules,CODEOWNERS}',
  'docs/standards',
  'GOALS.md',
  'PROGRAM.md',
];

/** The shell scripts and makefile that `ci.commands` run. Changing one changes the test command itself. */
export function checkScripts(commands: readonly string[]): string[] {
  return commands
    .flatMap((command) => command.split(/&&|\|\||[;\n]/))
    .flatMap((command) => {
      const [program = '', ...rest] = command.trim().split(/\s+/);
      if (program === 'make') return ['Makefile', 'GNUmakefile'];
      if (program === 'sh' || program === 'bash') return rest.filter((word) => !word.startsWith('-')).slice(0, 1);
      return program.includes('/') ? [program] : [];
    });
}

function protectedMatcher({ profile, policy }: Rules): (path: string) => boolean {
  const { constitution, vision, roadmap } = profile.documents;
  const behaviors = profile.agents.map((agent) => agent.behavior.path);
  const own = [...CONTROL_PATHS, ...behaviors, constitution, vision ?? '', ...checkScripts(policy.ci.commands)];
  const isControl = pathMatcher(own, { anyCase: true });
  const isRisky = pathMatcher(policy.risk.human_required_paths, { anyCase: true });
  return (path) => isRisky(path) || (isControl(path) && path !== roadmap);
}

/** The globs that an agent's proposals are confined to. Undefined when it has no scope. */
export function scopeOf(profile: Profile, agent: Agent): string[] | undefined {
  const scopes = agent.capabilities.filter(({ name }) => name === 'code:propose').map(({ scope }) => scope);
  if (scopes.includes(undefined)) return undefined;
  return scopes.flatMap((scope) =>
    scope === 'roadmap' ? [profile.documents.roadmap, 'docs/ROADMAP.md'] : [scope ?? ''],
  );
}

function isIndirect({ kind, mode }: PathChange): boolean {
  return kind !== 'deleted' && (mode === 'link' || mode === 'submodule');
}

/** Why these changes may not be published at all. */
export function publishRefusal(
  rules: Rules,
  agent: Agent,
  labels: readonly string[],
  changes: readonly PathChange[],
): string | undefined {
  const paths = changes.map(({ path }) => path);
  const workflows = paths.filter(isWorkflow);
  if (workflows.length > 0)
    return `Agents may not change workflow files, and this change touches ${someOf(workflows)}.`;

  const { allowed_paths } = rules.policy.autonomy;
  const isAllowed = pathMatcher(allowed_paths);
  const disallowed = allowed_paths.length === 0 ? [] : paths.filter((path) => !isAllowed(path));
  if (disallowed.length > 0) return `The change touches ${someOf(disallowed)}, outside \`autonomy.allowed_paths\`.`;

  const scope = scopeOf(rules.profile, agent);
  if (scope) {
    const inScope = pathMatcher(scope);
    const outside = changes.filter((change) => !inScope(change.path) || isIndirect(change)).map(({ path }) => path);
    if (outside.length > 0) {
      return `The scope of ${agent.name} is plain files in ${someOf(scope)}, and this change touches ${someOf(outside)}.`;
    }
  }
  const level = levelOf(rules.policy, labels, paths);
  return reaches(level, 'develop-only') ? undefined : `No change may be proposed here: ${describeLevel(level)}.`;
}

/** The changed paths that only a maintainer may approve. */
export function protectedPaths(rules: Rules, changes: readonly PathChange[]): string[] {
  const isProtected = protectedMatcher(rules);
  const leadsAstray = ({ path, linkTarget }: PathChange): boolean => {
    if (linkTarget === undefined || posix.isAbsolute(linkTarget)) return true;
    const target = posix.join(posix.dirname(path), linkTarget);
    return /^(?:\.\.?|\.git)(?:\/|$)/i.test(target) || isProtected(target);
  };
  return changes
    .filter((change) => isProtected(change.path) || (isIndirect(change) && leadsAstray(change)))
    .map(({ path }) => path);
}
