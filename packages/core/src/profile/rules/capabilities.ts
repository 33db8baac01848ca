import type { Finding } from '../../diagnostics/diagnostic.ts';
import { quote, suggest } from '../../diagnostics/suggest.ts';
import { pathFault } from '../../paths.ts';
import { claims, type DraftProfile, splitCapability, tidyPath } from '../draft.ts';
import { CAPABILITIES } from '../profile.ts';

type Fault = Omit<Finding, 'path'>;

function scopeFault(name: string, scope: string, { byName }: DraftProfile): Fault | undefined {
  if (scope.trim() === '')
    return { rule: 'capability', message: 'nothing follows the `@`', hint: 'name a scope, or remove the `@`' };
  if (name.startsWith('agent:')) {
    if (byName.has(scope)) return undefined;
    return {
      rule: 'unknown-agent',
      message: `the profile has no agent ${quote(scope)}`,
      hint: suggest(scope, [...byName.keys()]),
    };
  }
  if (name !== 'code:propose') {
    return {
      rule: 'capability',
      message: `${quote(name)} takes no scope`,
      hint: 'only `code:propose` and `agent:*` do',
    };
  }
  const fault = scope.startsWith('!') ? 'starts with `!`, and a scope cannot exclude' : pathFault(tidyPath(scope));
  if (fault === undefined) return undefined;
  return {
    rule: 'unsafe-path',
    message: `the scope ${quote(scope)} ${fault}`,
    hint: "write a path or glob from the repository's root",
  };
}

function capabilityFault(text: string, draft: DraftProfile): Fault | undefined {
  const { name, scope } = splitCapability(text);
  if (name === 'code:merge') {
    const hint = 'the merge gate merges, once the checks and an independent review pass: see `autonomy.level`';
    return { rule: 'merge-boundary', message: 'no agent may hold `code:merge`', hint };
  }
  if (!(CAPABILITIES as readonly string[]).includes(name)) {
    return { rule: 'capability', message: `unknown capability ${quote(name)}`, hint: suggest(name, CAPABILITIES) };
  }
  return scope === undefined ? undefined : scopeFault(name, scope, draft);
}

export function capabilities(draft: DraftProfile): Finding[] {
  return draft.agents.flatMap((agent) =>
    (agent.capabilities ?? []).flatMap((text, index): Finding[] => {
      const path = [...agent.path, 'capabilities', index];
      const fault = capabilityFault(text, draft);
      if (fault) return [{ ...fault, path }];
      if (text !== 'code:review' || !claims(agent, 'code:propose')) return [];
      const message = `${quote(agent.name)} holds both \`code:propose\` and \`code:review\`, so it could approve its own work`;
      return [{ rule: 'merge-boundary', message, hint: 'give `code:review` to another agent', path }];
    }),
  );
}
