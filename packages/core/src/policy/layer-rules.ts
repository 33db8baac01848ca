import type { Finding, KeyPath } from '../diagnostics/diagnostic.ts';
import { quote, suggest } from '../diagnostics/suggest.ts';
import { type Draft, isMapping, type Mapping, valueAt } from '../input/data.ts';
import type { Policy } from './policy.ts';
import type { PolicyLayer } from './resolve.ts';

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
    ...(layer['gh-actions']?.acts_directly ?? []).flatMap((name, index) =>
      check(name, ['gh-actions', 'acts_directly', index], 'value'),
    ),
  ];
}

function mcpServers(layer: Settings): Finding[] {
  const owners = [['model'], ...Object.keys(layer.model?.agents ?? {}).map((name) => ['model', 'agents', name])];
  return owners.flatMap((owner) =>
    Object.entries(valueAt(layer, [...owner, 'mcp_servers']) ?? {}).flatMap(([name, server]): Finding[] => {
      if (!isMapping(server) || 'command' in server !== 'url' in server) return [];
      const message = `the MCP server ${quote(name)} needs either \`command\` or \`url\``;
      return [{ rule: 'policy', message, path: [...owner, 'mcp_servers', name], at: 'key' }];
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

/** Faults in one layer that its schema cannot express. The layer holds only values of the right shape. */
export function layerFindings(layer: PolicyLayer, { agents }: LayerContext): Finding[] {
  const settings: Settings = layer;
  return [
    ...(agents ? unknownAgents(settings, agents) : []),
    ...mcpServers(settings),
    ...(settings['gh-actions']?.setup_steps ?? []).flatMap(setupStep),
  ];
}
