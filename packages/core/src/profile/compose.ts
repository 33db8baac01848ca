import type { Finding, KeyPath } from '../diagnostics/diagnostic.ts';
import { quote, suggest } from '../diagnostics/suggest.ts';
import { isMapping, type Mapping, removeAt, valueAt } from '../input/data.ts';
import { ADDED_UP } from '../policy/resolve.ts';
import type { LoadedProfile } from './loaded-profile.ts';

/** Writes out in full a profile that builds on others, with `extends`, `only` and `from`. */

/** The profiles that one builds on, already checked. */
export interface Bases {
  extended: LoadedProfile | undefined;
  /** The profile that each agent with `from` comes from, by the agent's name. */
  sources: ReadonlyMap<string, LoadedProfile>;
}

export interface Composed {
  data: Mapping;
  findings: Finding[];
  /** The base profile whose file holds this key path. Undefined when the profile being composed sets it itself. */
  findOrigin(path: KeyPath): LoadedProfile | undefined;
}

/** The policy's sections that have settings for single agents. */
const BY_AGENT = ['budget', 'model'];

export function agentsKey(data: Mapping): 'agents' | 'actors' {
  return data.agents || !data.actors ? 'agents' : 'actors';
}

export function agentsOf(data: Mapping): Mapping {
  const agents = data[agentsKey(data)];
  return isMapping(agents) ? agents : {};
}

/** Mappings merge by key. A list replaces a list, unless it adds up: then its own entries come first, and keep their places. */
function merge(under: unknown, over: unknown, key = ''): unknown {
  if (over === undefined || over === null) return under;
  if (Array.isArray(under) && Array.isArray(over) && [...ADDED_UP, 'resources'].includes(key))
    return [...over, ...under.filter((one) => !over.includes(one))];
  if (!isMapping(under) || !isMapping(over)) return over;
  if (key === 'mcp_servers') return { ...under, ...over };
  const keys = [...new Set([...Object.keys(under), ...Object.keys(over)])];
  return Object.fromEntries(
    keys.map((inner) => [inner, merge(valueAt(under, [inner]), valueAt(over, [inner]), inner)]),
  );
}

function lacks(profile: LoadedProfile | undefined, name: string, place: Pick<Finding, 'path' | 'at'>): Finding[] {
  if (!profile)
    return [
      {
        rule: 'agents',
        message: 'this means something only with `extends`',
        hint: 'name the profile to build on, such as `extends: self-driving`',
        ...place,
      },
    ];
  const names = Object.keys(agentsOf(profile.written));
  return names.includes(name)
    ? []
    : [
        {
          rule: 'unknown-agent',
          message: `${quote(profile.profile.name)} has no agent ${quote(name)}`,
          hint: suggest(name, names),
          ...place,
        },
      ];
}

const REFACTORING = ['policy', 'box', 'proof', 'refactoring_agents'];

function listRefactoring(written: unknown): unknown[] {
  return [valueAt(written, REFACTORING) ?? []].flat();
}

/**
 * The settings taken from the base profiles. An agent's budget, its model and whether it only refactors come and go
 * with the agent.
 */
function inheritedSettings({ extended, sources }: Bases, agents: Mapping): Mapping {
  const {
    agents: _agents,
    actors: _actors,
    extends: _extends,
    only: _only,
    ...rest
  } = structuredClone(extended?.written ?? {}) as Mapping;
  let settings: unknown = rest;
  for (const section of BY_AGENT) {
    const path = ['policy', 'box', section, 'agents'];
    for (const name of Object.keys(valueAt(rest, path) ?? {}))
      if (!Object.hasOwn(agents, name)) removeAt(settings, [...path, name]);
    for (const [name, source] of sources) {
      const own = valueAt(source.written, [...path, name]);
      if (own) settings = merge(settings, { policy: { box: { [section]: { agents: { [name]: own } } } } });
    }
  }
  const added = [...sources].flatMap(([name, { written }]) => (listRefactoring(written).includes(name) ? name : []));
  const refactoring = { refactoring_agents: [...new Set([...listRefactoring(rest), ...added])] };
  return (added.length > 0 ? merge(settings, { policy: { box: { proof: refactoring } } }) : settings) as Mapping;
}

export function compose(own: Mapping, bases: Bases): Composed {
  const { extended, sources } = bases;
  const key = agentsKey(own);
  const ownAgents = agentsOf(own);
  const only = Array.isArray(own.only) ? own.only.map(String) : undefined;
  const findings = (only ?? []).flatMap((name, index) => lacks(extended, name, { path: ['only', index] }));

  const agents = new Map(
    Object.entries(agentsOf(extended?.written ?? {})).filter(([name]) => only?.includes(name) ?? true),
  );
  for (const [name, agent] of Object.entries(ownAgents)) {
    const source = sources.get(name);
    const faults =
      agent === false
        ? lacks(extended, name, { path: [key, name], at: 'key' })
        : source
          ? lacks(source, name, { path: [key, name, 'from'] })
          : [];
    findings.push(...faults);
    const inherited = source ? agentsOf(source.written)[name] : agents.get(name);
    if (agent === false || faults.length > 0) agents.delete(name);
    else
      agents.set(
        name,
        isMapping(inherited) && isMapping(agent)
          ? Object.fromEntries(Object.entries({ ...inherited, ...agent }).filter(([, value]) => value !== null))
          : agent,
      );
  }

  // Report a missing reviewer at the line that left it out, and not at the line in another file that names it.
  for (const [name, agent] of agents) {
    const reviewer = valueAt(agent, ['review']);
    if (typeof reviewer !== 'string' || agents.has(reviewer) || valueAt(ownAgents, [name, 'review'])) continue;
    const path = ownAgents[reviewer] === false ? [key, reviewer] : sources.has(name) ? [key, name] : ['only'];
    const hint = `keep ${quote(reviewer)}, or remove ${quote(name)} too`;
    findings.push({
      rule: 'review',
      message: `${quote(name)} is reviewed by ${quote(reviewer)}, which this leaves out`,
      hint,
      path,
      at: 'key',
    });
  }

  const all = Object.fromEntries(agents);
  const data = {
    ...(merge(inheritedSettings(bases, all), own) as Mapping),
    ...((isMapping(own[key]) || !own[key]) && agents.size + Object.keys(ownAgents).length > 0 && { [key]: all }),
  };
  return {
    data: structuredClone({ ...data, schema: own.schema }),
    findings,
    findOrigin(path) {
      const keys = path.filter((part) => typeof part === 'string').slice(0, path[0] === key ? 3 : undefined);
      if (valueAt(own, keys) !== undefined) return undefined;
      const origin = (path[0] === key && sources.get(String(path[1]))) || extended;
      const there =
        path[0] === key ? valueAt(agentsOf(origin?.written ?? {}), keys.slice(1)) : valueAt(origin?.written, keys);
      return there === undefined ? undefined : origin;
    },
  };
}
