import type { Finding, KeyPath } from '../diagnostics/diagnostic.ts';
import { quote, suggest } from '../diagnostics/suggest.ts';
import { type Draft, isMapping, type Mapping, valueAt } from '../input/data.ts';
import { readService } from './check-jobs.ts';
import type { Policy } from './policy.ts';
import type { PolicyLayer } from './resolve.ts';
import type { WrittenService } from './sections/check-jobs.ts';
import { PRESETS } from './sections/runs.ts';

export interface LayerContext {
  /** The profile's agents. Undefined when the profile is too broken to tell. */
  agents: readonly string[] | undefined;
}

type Settings = Draft<Policy>;

function unknownAgents(layer: Settings, agents: readonly string[]): Finding[] {
  const known = new Set(agents);
  const check = (name: string, path: KeyPath, at: 'key' | 'value'): Finding[] =>
    known.has(name)
      ? []
      : [
          {
            rule: 'unknown-agent',
            message: `the profile has no agent ${quote(name)}`,
            hint: suggest(name, agents),
            path,
            at,
          },
        ];
  return [
    ...(['budget', 'model'] as const).flatMap((section) =>
      Object.keys(layer[section]?.agents ?? {}).flatMap((name) => check(name, [section, 'agents', name], 'key')),
    ),
    ...[
      ['gh-actions', 'acts_directly'],
      ...PRESETS.map((name) => ['tools', name, 'agents']),
      ...listServers(layer).map((server) => [...server, 'agents']),
    ].flatMap((path) =>
      ((valueAt(layer, path) ?? []) as string[]).flatMap((name, index) => check(name, [...path, index], 'value')),
    ),
  ];
}

/** The key path of each MCP server. */
export function listServers(layer: unknown): string[][] {
  const keysAt = (path: string[]): string[] => Object.keys(valueAt(layer, path) ?? {});
  const owners = [['model'], ...keysAt(['model', 'agents']).map((name) => ['model', 'agents', name])];
  return owners.flatMap((owner) => keysAt([...owner, 'mcp_servers']).map((name) => [...owner, 'mcp_servers', name]));
}

function mcpServers(layer: Settings): Finding[] {
  return listServers(layer).flatMap((path): Finding[] => {
    const server = valueAt(layer, path);
    const [place, named] = [{ rule: 'policy', path, at: 'key' } as const, `the MCP server ${quote(path.at(-1))}`];
    if (!isMapping(server)) return [];
    if ('command' in server === 'url' in server)
      return [{ ...place, message: `${named} needs either \`command\` or \`url\`` }];
    const hint = 'list them in `tools`, or write `tools: ["*"]` for all';
    return server.tools
      ? []
      : [{ ...place, severity: 'warning', message: `no tool of ${named} is listed, so agents get none`, hint }];
  });
}

function sharedAccounts({ chat }: Settings): Finding[] {
  const owners = new Map<string, string>();
  return Object.entries(chat?.people ?? {}).flatMap(([login, ids]) =>
    Object.entries(ids ?? {}).flatMap(([surface, id]): Finding[] => {
      const owner = owners.get(`${surface} ${id}`);
      owners.set(`${surface} ${id}`, owner ?? login);
      return owner
        ? [
            {
              rule: 'policy',
              message: `this account is already that of ${quote(owner)}`,
              path: ['chat', 'people', login, surface],
            },
          ]
        : [];
    }),
  );
}

function setupStep(step: Mapping, index: number): Finding[] {
  const findings: Finding[] = [];
  const report = (keys: string[], message: string, hint?: string): void => {
    findings.push({ rule: 'setup-step', message, hint, path: ['gh-actions', 'setup_steps', index, ...keys] });
  };
  const { uses } = step;
  if ('uses' in step === 'run' in step) report([], 'a step needs either `uses` or `run`');
  else if ('run' in step && 'with' in step)
    report(['with'], '`with` belongs to a step with `uses`', 'pass values to `run` in `env`');
  if (typeof uses === 'string' && !/^\.\/|@[0-9a-f]{40}$|@sha256:[0-9a-f]{64}$/.test(uses)) {
    const hint = `a tag can be moved, so write ${quote(`${uses.split('@')[0]}@<the 40 digits of a commit>`)}`;
    report(['uses'], `${quote(uses)} is not pinned to a commit`, hint);
  }
  for (const [key, value] of Object.entries(step)) {
    const text = JSON.stringify(value);
    const expressions =
      key === 'if'
        ? [text]
        : text
            .split('${{')
            .slice(1)
            .map((rest) => rest.split('}}')[0] ?? '');
    if (expressions.some((expression) => /(?<![\w./'-])secrets\b/i.test(expression))) {
      report(
        [key],
        'a setup step cannot use a secret',
        'it shares its job with the model and the proposal, which could read the secret',
      );
    }
    if (key === 'run' && expressions.some((expression) => /\b(github\.(event|head_ref)|inputs)\b/i.test(expression))) {
      report([key], 'text from an event would run as shell here', 'pass it in `env`, and read the variable');
    }
  }
  return findings;
}

/** The names of our own checks. A job may not take one, since each job is reported under its name beside them. */
const TAKEN_NAMES = ['ci', 'agent-review'];
/** Nothing in the sandbox may listen on a lower port. */
const LOWEST_PORT = 1024;

function checkJobs({ ci }: Settings): Finding[] {
  return Object.entries(ci?.jobs ?? {}).flatMap(([name, job]): Finding[] => {
    const place = (...keys: string[]) => ({ rule: 'policy', path: ['ci', 'jobs', name, ...keys], at: 'key' }) as const;
    if (TAKEN_NAMES.includes(name.toLowerCase()))
      return [{ ...place(), message: `${quote(name)} is the name of a check of ours`, hint: 'call the job `test`' }];
    const taken = new Set<number>();
    return Object.entries(job?.services ?? {}).flatMap(([id, written]): Finding[] => {
      const ports = written?.image
        ? readService(id, written as WrittenService).ports.map(({ port }) => port)
        : undefined;
      const fault = (message: string): Finding[] => [
        { ...place('services', id), message, hint: 'write `ports: ["PORT:PORT_IN_THE_CONTAINER"]`' },
      ];
      if (ports?.length === 0) return fault(`the tests could not reach ${quote(id)}, which has no port`);
      const bad = ports?.find((port) => port < LOWEST_PORT || port > 65_535 || taken.has(port) || !taken.add(port));
      if (bad === undefined) return [];
      return fault(
        taken.has(bad) ? `two services have the port ${bad}` : `a port must be from ${LOWEST_PORT} to 65535`,
      );
    });
  });
}

/** Faults in one layer that its schema cannot express. The layer holds only values of the right shape. */
export function layerFindings(layer: PolicyLayer, { agents }: LayerContext): Finding[] {
  const settings: Settings = layer;
  return [
    ...(agents ? unknownAgents(settings, agents) : []),
    ...mcpServers(settings),
    ...checkJobs(settings),
    ...sharedAccounts(settings),
    ...(settings['gh-actions']?.setup_steps ?? []).flatMap(setupStep),
  ];
}
