import type { Finding } from '../../diagnostics/diagnostic.ts';
import { quote } from '../../diagnostics/suggest.ts';
import { findCommand } from '../../operator-commands.ts';
import type { DraftProfile } from '../draft.ts';

const MAX_AGENTS = 10_000;

function nameFault(name: string, twin: string | undefined): Pick<Finding, 'message' | 'hint'> | undefined {
  const lower = name.toLowerCase();
  if (!/^[A-Za-z][\w-]{0,63}$/.test(name)) {
    return {
      message: `${quote(name)} cannot name an agent`,
      hint: 'start with a letter, and use at most 64 letters, digits, `-` and `_`',
    };
  }
  const command = findCommand(lower);
  if (command && !command.yieldsToAgent) {
    return {
      message: `${quote(name)} cannot name an agent, because \`/agent ${lower}\` is a command`,
      hint: 'choose another name',
    };
  }
  if (lower.startsWith('autonomy-')) {
    return {
      message: `${quote(name)} is reserved`,
      hint: "names that start with `autonomy-` belong to open-autonomy's own workflows",
    };
  }
  if (/^(con|prn|aux|nul|com\d|lpt\d)$/.test(lower)) {
    return {
      message: `${quote(name)} cannot name an agent, because Windows cannot check out ${quote(`${name}.yml`)}`,
      hint: 'choose another name',
    };
  }
  if (twin === undefined) return undefined;
  return {
    message: `${quote(name)} is too like the agent ${quote(twin)}`,
    hint: 'commands, file names and variables ignore letter case, and variables spell `-` as `_`',
  };
}

export function names({ written, agents, isFaulty }: DraftProfile): Finding[] {
  const findings: Finding[] = [];
  if (written.agents && written.actors) {
    findings.push({
      rule: 'agents',
      message: '`actors` is another spelling of `agents`, and the file has both',
      hint: 'move them all under `agents`',
      path: ['actors'],
      at: 'key',
    });
  }
  if (!written.agents && !written.actors && !isFaulty(['agents']) && !isFaulty(['actors'])) {
    findings.push({ rule: 'missing-key', message: 'the file needs the key `agents`', path: [] });
  }
  const seen = new Map<string, string>();
  for (const [index, { name, path }] of agents.entries()) {
    const key = name.toLowerCase().replaceAll('-', '_');
    const fault = nameFault(name, seen.get(key));
    if (fault) findings.push({ rule: 'agent-name', ...fault, path, at: 'key' });
    if (index === MAX_AGENTS)
      findings.push({ rule: 'limit', message: `a profile has at most ${MAX_AGENTS} agents`, path, at: 'key' });
    seen.set(key, name);
  }
  return findings;
}
