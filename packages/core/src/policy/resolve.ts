import type { SchemaObject } from 'ajv';
import { isMapping, type Mapping, valueAt } from '../input/data.ts';
import type { Policy } from './policy.ts';
import { DEFAULT_POLICY } from './policy.ts';
import { POLICY_SECTIONS } from './schema.ts';

/** Part of a policy, spelled as in `policy.yml`. Keys that are not ours are passed over. */
export type PolicyLayer = Mapping;

/**
 * The lists that add up across layers, so that naming one more protection keeps the others. Only the `exempt_*` keys
 * remove one.
 */
export const ADDED_UP = ['human_required_paths', 'human_required_topics', 'maintainer_block_labels'];

function overlay(under: unknown, over: unknown, schema: SchemaObject, name = ''): unknown {
  if (over === null || over === undefined) return under;
  if (ADDED_UP.includes(name) && Array.isArray(under) && Array.isArray(over)) return [...new Set([...under, ...over])];
  // An MCP server or a job is replaced whole: half of one and half of another is neither.
  const isWhole = (schema.properties?.url && schema.properties?.command) || schema.required;
  if (!isMapping(over) || isWhole) return structuredClone(over);
  const merged = new Map(Object.entries(isMapping(under) ? under : {}));
  for (const [key, value] of Object.entries(over)) {
    const keySchema = valueAt(schema, ['properties', key]) ?? schema.additionalProperties;
    if (isMapping(keySchema) && value !== null && value !== undefined)
      merged.set(key, overlay(merged.get(key), value, keySchema, key));
  }
  return Object.fromEntries(merged);
}

/** Expands a `runs_on` that names a single runner into `{ work: runner }`. */
function spelledOut(layer: PolicyLayer): PolicyLayer {
  const section = layer['gh-actions'];
  if (!isMapping(section) || isMapping(section.runs_on)) return layer;
  return { ...layer, 'gh-actions': { ...section, runs_on: { work: section.runs_on } } };
}

/** The defaults under checked layers, of which the later wins. Mappings merge by key. A list replaces a list, unless it is one of protections. */
export function resolvePolicy(...layers: PolicyLayer[]): Policy {
  const schema = { properties: POLICY_SECTIONS };
  return layers
    .map(spelledOut)
    .reduce<unknown>((policy, layer) => overlay(policy, layer, schema), structuredClone(DEFAULT_POLICY)) as Policy;
}
