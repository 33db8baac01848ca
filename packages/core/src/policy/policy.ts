import type { Agent } from '../profile/profile.ts';
import { holds } from '../profile/profile.ts';
import type { Static, TSchema } from '../schema/parts.ts';
import { findHarness, USUAL_MODEL } from './harnesses.ts';
import { POLICY_SCHEMA } from './schema.ts';
import type { ALERT_KINDS } from './sections/gh-actions.ts';
import type { MERGE_METHODS } from './sections/merging.ts';

/** The policy after all layers. Keys are spelled as in `policy.yml`. */
export type Policy = Static<typeof POLICY_SCHEMA>;
export type Level = Policy['autonomy']['level'];
export type MergeMethod = (typeof MERGE_METHODS)[number];
export type AlertKind = (typeof ALERT_KINDS)[number];
export type SurfaceName = Policy['human']['surfaces'][number];
export type BudgetSettings = Record<'max_usd_cents' | 'max_requests', number>;
export type ModelSettings = Omit<Policy['model'], 'agents'> & { name: string };
export type SandboxSettings = Policy['sandbox'];

function defaults(schema: TSchema): unknown {
  if ('default' in schema || !schema.properties) return schema.default;
  const entries = Object.entries<TSchema>(schema.properties).map(([key, inner]) => [key, defaults(inner)]);
  const given = entries.filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export const DEFAULT_POLICY = defaults(POLICY_SCHEMA) as Policy;

const USUAL_CENTS = { proposer: 500, other: 200 };

export function resolveBudget({ budget }: Policy, agent: Agent): BudgetSettings {
  const { max_usd_cents: cents, max_requests } = { ...budget, ...budget.agents[agent.name] };
  return { max_usd_cents: cents ?? USUAL_CENTS[holds(agent, 'code:propose') ? 'proposer' : 'other'], max_requests };
}

export function resolveModel(policy: Policy, agent: string): ModelSettings {
  const { agents, price, base_url, ...shared } = policy.model;
  const own = agents[agent];
  // A price and an address belong to one model, so an agent that names another does not inherit them.
  const isShared = own?.name === undefined || own.name === shared.name;
  const settings = {
    ...shared,
    ...(isShared && price && { price }),
    ...(isShared && base_url && { base_url }),
    ...own,
  };
  return { ...settings, name: settings.name ?? findHarness(settings.harness).model ?? USUAL_MODEL };
}
