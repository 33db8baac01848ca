import { CONSTITUTION_PATH, ROADMAP_PATH, SKILLS_DIR } from '../paths.ts';
import { withKeysMoved } from '../policy/moved-keys.ts';
import { isScript, splitCapability, tidyPath } from './draft.ts';
import type { Agent, Capability, Profile, Trigger } from './profile.ts';
import type { WrittenAgent, WrittenProfile, WrittenTrigger } from './schema.ts';

const DEFAULT_TIMEOUT_MINUTES = 30;
const DEFAULT_MAX_CONCURRENT = 5;

function resolveTrigger({ cron, event, config, params: written }: WrittenTrigger): Trigger {
  const params = { ...written };
  if (cron !== undefined) return { kind: 'cron', cron: cron.trim().split(/\s+/).join(' '), params };
  if (event === undefined) return { kind: 'dispatch', params };
  const lists = Object.entries(config ?? {}).map(([key, values]) => [key, [values].flat()]);
  return { kind: 'event', event, config: Object.fromEntries(lists), params };
}

function resolveAgent(name: string, agent: WrittenAgent): Agent {
  const { behavior = name, review, prelaunch } = agent;
  const schema = agent.result?.schema;
  return {
    name,
    kind: agent.kind ?? 'agent',
    behavior: isScript(behavior)
      ? { kind: 'script', path: tidyPath(behavior) }
      : { kind: 'skill', path: `${SKILLS_DIR}/${behavior}/SKILL.md` },
    capabilities: [...new Set(agent.capabilities)].map((text) => splitCapability(text) as Capability),
    triggers: agent.triggers.map(resolveTrigger),
    ...(review !== undefined && { review }),
    timeoutMinutes: agent.timeout ?? DEFAULT_TIMEOUT_MINUTES,
    ...(typeof schema === 'object' && { dataSchema: schema }),
    ...(agent.execution?.workspace === 'shared' && { takesTurns: true }),
    ...(agent.watches && { watches: agent.watches }),
    ...(prelaunch !== undefined && { prelaunch }),
  };
}

/** Applies aliases and defaults to a profile that passed its checks. */
export function resolveProfile(name: string, written: WrittenProfile): Profile {
  const targets = [...new Set(written.targets.map((target) => (target === 'github' ? 'gh-actions' : target)))];
  const agents = written.agents ?? written.actors ?? {};
  const { vision, constitution = CONSTITUTION_PATH, roadmap = ROADMAP_PATH } = written.documents?.roles ?? {};
  return {
    name,
    targets,
    codeHost: written.codeHost ?? (targets.includes('gh-actions') ? 'github' : 'local-git'),
    maxConcurrent: written.policy?.maxConcurrent ?? DEFAULT_MAX_CONCURRENT,
    documents: {
      ...(vision !== undefined && { vision: tidyPath(vision) }),
      constitution: tidyPath(constitution),
      roadmap: tidyPath(roadmap),
    },
    agents: Object.entries(agents).map(([name, agent]) => resolveAgent(name, agent)),
    box: withKeysMoved(written.policy?.box ?? {}),
    resources: [
      ...new Set([written, ...Object.values(agents)].flatMap(({ resources }) => resources ?? []).map(tidyPath)),
    ],
  };
}
