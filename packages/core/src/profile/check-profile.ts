import type { Finding, KeyPath } from '../diagnostics/diagnostic.ts';
import { type Draft, isMapping, removeAt } from '../input/data.ts';
import { schemaFindings } from '../schema/findings.ts';
import type { DraftAgent, DraftProfile } from './draft.ts';
import { capabilities } from './rules/capabilities.ts';
import { idleKeys } from './rules/idle-keys.ts';
import { names } from './rules/names.ts';
import { params } from './rules/params.ts';
import { results } from './rules/results.ts';
import { review } from './rules/review.ts';
import { triggers } from './rules/triggers.ts';
import type { WrittenProfile } from './schema.ts';
import { PROFILE_SCHEMA } from './schema.ts';

const PROFILE_RULES = [names, capabilities, review, triggers, params, results, idleKeys];

/** Checks the shape, takes out what is wrong, and runs the rules on the rest, so one run reports everything. */
export function checkProfile(data: unknown): { draft: DraftProfile | undefined; findings: Finding[] } {
  const misshapen = schemaFindings(PROFILE_SCHEMA, data);
  if (!isMapping(data)) return { draft: undefined, findings: misshapen };

  const written: Draft<WrittenProfile> = data;
  const key = written.agents || !written.actors ? 'agents' : 'actors';
  const agentNames = isMapping(written[key]) ? Object.keys(written[key]) : [];
  const faulty = new Set<string>();
  for (const { path, meant } of misshapen) {
    for (const end of path.keys()) faulty.add(JSON.stringify(path.slice(0, end + 1)));
    if (meant !== undefined) faulty.add(JSON.stringify([...path.slice(0, -1), meant]));
    removeAt(written, path);
  }
  const agents = agentNames.map((name): DraftAgent => ({ ...written[key]?.[name], name, path: [key, name] }));
  const draft: DraftProfile = {
    written,
    agents,
    byName: new Map(agents.map((agent) => [agent.name, agent])),
    isFaulty: (path: KeyPath) => faulty.has(JSON.stringify(path)),
  };

  return { draft, findings: [...misshapen, ...PROFILE_RULES.flatMap((rule) => rule(draft))] };
}
