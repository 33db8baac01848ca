import type { Static, TSchema } from '../schema/parts.ts';
import { POLICY_SCHEMA } from './schema.ts';

/** The policy after all layers. Keys are spelled as in `policy.yml`. */
export type Policy = Static<typeof POLICY_SCHEMA>;
export type Level = Policy['autonomy']['level'];
export type SurfaceName = Policy['human']['surfaces'][number];
export type BudgetSettings = Omit<Policy['budget'], 'agents'>;
export type ModelSettings = Omit<Policy['model'], 'agents'>;
export type HarnessName = ModelSettings['harness'];

function defaults(schema: TSchema): unknown {
  if ('default' in schema || !schema.properties) return schema.default;
  const entries = Object.entries<TSchema>(schema.properties).map(([key, inner]) => [key, defaults(inner)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export const DEFAULT_POLICY = defaults(POLICY_SCHEMA) as Policy;

export function resolveBudget(policy: Policy, agent: string): BudgetSettings {
  const { agents, ...shared } = policy.budget;
  return { ...shared, ...agents[agent] };
}

export function resolveModel(policy: Policy, agent: string): ModelSettings {
  const { agents, ...shared } = policy.model;
  return { ...shared, ...agents[agent] };
}
