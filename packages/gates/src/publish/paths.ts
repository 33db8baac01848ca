import type { Agent, Installation, Profile } from '@open-autonomy/core';
import type { PathChange } from '../facts.ts';
import { isIndirect } from '../merge/protection/protected-paths.ts';
import { pathMatcher } from '../shared/globs.ts';
import { describeLevel, reaches, resolveLevel } from '../shared/levels.ts';
import { listSome } from '../text/format.ts';

type Rules = Pick<Installation, 'profile' | 'policy'>;

const isWorkflow = pathMatcher(['.github/workflows'], { anyCase: true });

const steersBuilder = pathMatcher(['**/{vercel.json,netlify.toml}'], { anyCase: true });

/** The globs that an agent's proposals are confined to. Undefined when it has no scope. */
export function findScope(profile: Profile, agent: Agent): string[] | undefined {
  const scopes = agent.capabilities.filter(({ name }) => name === 'code:propose').map(({ scope }) => scope);
  if (scopes.includes(undefined)) return undefined;
  return scopes.flatMap((scope) =>
    scope === 'roadmap' ? [profile.documents.roadmap, 'docs/ROADMAP.md'] : [scope ?? ''],
  );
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
    return `Agents may not change workflow files, and this change touches ${listSome(workflows)}.`;

  const builders = changes.filter(({ path, kind }) => kind !== 'added' && steersBuilder(path)).map(({ path }) => path);
  if (builders.length > 0)
    return `Agents may not change ${listSome(builders)}, which an outside builder obeys as soon as it is pushed.`;

  const { allowed_paths } = rules.policy.autonomy;
  const isAllowed = pathMatcher(allowed_paths);
  const disallowed = allowed_paths.length === 0 ? [] : paths.filter((path) => !isAllowed(path));
  if (disallowed.length > 0) return `The change touches ${listSome(disallowed)}, outside \`autonomy.allowed_paths\`.`;

  const scope = findScope(rules.profile, agent);
  if (scope) {
    const inScope = pathMatcher(scope);
    const outside = changes.filter((change) => !inScope(change.path) || isIndirect(change)).map(({ path }) => path);
    if (outside.length > 0) {
      return `The scope of ${agent.name} is plain files in ${listSome(scope)}, and this change touches ${listSome(outside)}.`;
    }
  }
  const level = resolveLevel(rules.policy, labels, paths);
  return reaches(level, 'develop-only') ? undefined : `No change may be proposed here: ${describeLevel(level)}.`;
}
