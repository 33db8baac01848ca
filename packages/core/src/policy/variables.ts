import { quote, suggest } from '../diagnostics/suggest.ts';
import { valueAt } from '../input/data.ts';
import { refuseLookAlikes } from '../input/look-alike.ts';
import { type Agent, holds } from '../profile/profile.ts';
import type { TSchema } from '../schema/parts.ts';
import { UserError } from '../user-error.ts';
import type { PolicyLayer } from './resolve.ts';
import { POLICY_SECTIONS } from './schema.ts';

/** Repository variables, or a process's environment. */
export type Variables = Readonly<Record<string, string | undefined>>;

type Key = readonly [section: string, key: string];

/** An agent's own budget and model have variables of the same endings, such as `PUBLIC_AGENT_PM_MODEL`. */
const BY_AGENT: Record<string, Key> = {
  MAX_USD_CENTS: ['budget', 'max_usd_cents'],
  MAX_REQUESTS: ['budget', 'max_requests'],
  MODEL: ['model', 'name'],
  HARNESS: ['model', 'harness'],
};

/** A workflow gives each variable to its jobs under this prefix, so that no program takes one for its own setting. */
export const VARIABLE_PREFIX = 'VARS_';
/** The prefix before the name of a registry's secret, in the environment of the one step that gets it. */
export const REGISTRY_PREFIX = 'AUTONOMY_REGISTRY_';

const PREFIX = 'PUBLIC_AGENT_';
const PAUSED_VARIABLE = `${PREFIX}REPO_PAUSED`;

const SANDBOX_VARIABLE = `${PREFIX}SANDBOX`;
const AUTONOMY: Record<string, Key> = {
  LEVEL: ['autonomy', 'level'],
  ALLOWED_PATHS: ['autonomy', 'allowed_paths'],
  MAX_DEVELOP_ATTEMPTS: ['autonomy', 'max_develop_attempts'],
  MAX_REVIEW_CYCLES: ['autonomy', 'max_review_retries'],
  MAX_OPEN_AGENT_PRS: ['autonomy', 'max_open_agent_prs'],
  STALE_RUN_MINUTES: ['autonomy', 'stale_run_minutes'],
  STALE_NEEDS_INFO_MINUTES: ['autonomy', 'stale_needs_info_minutes'],
  PM_LIMIT: ['autonomy', 'pm_limit'],
  TRIAGE_ON: ['autonomy', 'triage_on'],
  DASHBOARD: ['human', 'dashboard'],
};

const SHARED = { ...BY_AGENT, ...AUTONOMY };

/** Reads a variable, trying its name in upper case too, as GitHub gives it. A blank variable counts as unset. */
export function readVariable(variables: Variables, name: string): string | undefined {
  return (variables[name] ?? variables[name.toUpperCase()])?.trim() || undefined;
}

export function refuseVariable(name: string, value: string, fix: string | undefined): never {
  throw new UserError(`The variable ${name} cannot be ${quote(value)}: ${fix}`);
}

function parse(name: string, value: string, schema: TSchema): unknown {
  const word = value.toLowerCase();
  if (schema.enum) return schema.enum.includes(word) ? word : refuseVariable(name, value, suggest(word, schema.enum));
  if (schema.type === 'integer') {
    const isValid = /^\d+$/.test(value) && Number(value) >= schema.minimum && Number(value) <= schema.maximum;
    return isValid
      ? Number(value)
      : refuseVariable(name, value, `set it to a whole number from ${schema.minimum} to ${schema.maximum}.`);
  }
  if (schema.type === 'boolean') return readSwitch({ [name]: value }, name);
  if (schema.type !== 'array') return value;
  // A comma inside braces belongs to its glob.
  const items = (value.match(/(?:\{[^{}]*\}|[^,\r\n])+/g) ?? []).map((item) => item.trim()).filter(Boolean);
  const isValid = items.length > 0 && items.every((item) => !/^[!"'[]|\\/.test(item));
  return isValid
    ? items
    : refuseVariable(name, value, 'list paths or globs with commas between them, and no quotes or brackets.');
}

function readSwitch(variables: Variables, name: string): boolean | undefined {
  const value = readVariable(variables, name);
  if (value === undefined) return undefined;
  if (/^(true|yes|on|1)$/i.test(value)) return true;
  return /^(false|no|off|0)$/i.test(value) ? false : refuseVariable(name, value, 'set it to `true` or `false`.');
}

/** The words that stand for an agent in a variable's name. Its own name comes last, and so wins. */
function wordsFor(agent: Agent): string[] {
  const triages = holds(agent, 'agent:launch') && holds(agent, 'tasks:converse');
  const roles = [...(triages ? ['TRIAGE'] : []), ...(holds(agent, 'code:review') ? ['REVIEW'] : [])];
  return [...roles, agent.name.toUpperCase().replaceAll('-', '_')];
}

/** The names of the variables, by what they set, so that a job can be given only those that it reads. */
export const VARIABLES = {
  paused: PAUSED_VARIABLE,
  sandbox: SANDBOX_VARIABLE,
  triageOn: `${PREFIX}TRIAGE_ON`,
  dashboard: `${PREFIX}DASHBOARD`,
  allowedPaths: `${PREFIX}ALLOWED_PATHS`,
  autonomy: [...Object.keys(AUTONOMY).map((ending) => PREFIX + ending), PAUSED_VARIABLE],
  proxy: ['MODEL_PROXY_URL', 'MODEL_PROXY_OIDC_AUDIENCE'],
};

/** The names of the variables that set one agent's budget or its model. */
export function agentVariables(agent: Agent, section: 'budget' | 'model'): string[] {
  const endings = Object.keys(BY_AGENT).filter((ending) => BY_AGENT[ending]?.[0] === section);
  const prefixes = new Set([PREFIX, ...wordsFor(agent).map((word) => `${PREFIX}${word}_`)]);
  return [...prefixes].flatMap((prefix) => endings.map((ending) => prefix + ending));
}

/**
 * Throws for a variable whose name looks like a misspelling of ours. A setting for an agent that this profile lacks is
 * allowed, since an organisation may share it.
 */
function refuseMisspelt(variables: Variables, agents: readonly Agent[]): void {
  const known = [
    PAUSED_VARIABLE,
    SANDBOX_VARIABLE,
    ...Object.keys(SHARED).map((ending) => PREFIX + ending),
    ...agents.flatMap((agent) => [...agentVariables(agent, 'budget'), ...agentVariables(agent, 'model')]),
  ];
  const isRead = (name: string): boolean =>
    known.includes(name) || Object.keys(BY_AGENT).some((ending) => name.endsWith(`_${ending}`));
  refuseLookAlikes(
    Object.keys(variables).filter((name) => variables[name] && !isRead(name)),
    known,
    PREFIX,
  );
}

/** What the variables set, as layers for `resolvePolicy`. Throws a `UserError` for a value that cannot be read. */
export function variableLayers(variables: Variables, agents: readonly Agent[]): PolicyLayer[] {
  refuseMisspelt(variables, agents);
  const layersOf = (prefix: string, keys: Record<string, Key>, agent?: string): PolicyLayer[] =>
    Object.entries(keys).flatMap(([ending, [section, key]]) => {
      const value = readVariable(variables, prefix + ending);
      if (value === undefined) return [];
      const schema = valueAt(POLICY_SECTIONS, [section, 'properties', key]) as TSchema;
      const setting = { [key]: parse(prefix + ending, value, schema) };
      return [{ [section]: agent === undefined ? setting : { agents: { [agent]: setting } } }];
    });
  return [
    ...layersOf(PREFIX, SHARED),
    ...agents.flatMap((agent) =>
      wordsFor(agent).flatMap((word) => layersOf(`${PREFIX}${word}_`, BY_AGENT, agent.name)),
    ),
    { 'gh-actions': { oidc_audience: readVariable(variables, 'MODEL_PROXY_OIDC_AUDIENCE') } },
    { sandbox: { enabled: readSwitch(variables, SANDBOX_VARIABLE) } },
    // A variable left at `false` must not undo a pause in the policy file.
    ...(readSwitch(variables, PAUSED_VARIABLE) ? [{ autonomy: { paused: true } }] : []),
  ];
}
