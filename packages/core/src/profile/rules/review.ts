import type { Finding } from '../../diagnostics/diagnostic.ts';
import { nearest, quote, suggest } from '../../diagnostics/suggest.ts';
import { claims, type DraftAgent, type DraftProfile, splitCapability } from '../draft.ts';
import { CAPABILITIES } from '../profile.ts';

/** A misspelt capability is reported once, and not again as a missing one. */
function lacks(agent: DraftAgent, capability: string, { isFaulty }: DraftProfile): boolean {
  if (claims(agent, capability) || !agent.capabilities || isFaulty([...agent.path, 'capabilities'])) return false;
  return !agent.capabilities.some((text) => nearest(splitCapability(text).name, CAPABILITIES) === capability);
}

function reviewFault(agent: DraftAgent, review: string, draft: DraftProfile): Omit<Finding, 'path'> | undefined {
  const reviewer = draft.byName.get(review);
  if (!reviewer) {
    return {
      rule: 'unknown-agent',
      message: `the profile has no agent ${quote(review)}`,
      hint: suggest(review, [...draft.byName.keys()]),
    };
  }
  if (reviewer === agent) {
    return {
      rule: 'merge-boundary',
      message: `${quote(review)} cannot review its own proposals`,
      hint: 'name another agent, which holds `code:review`',
    };
  }
  if (lacks(reviewer, 'code:review', draft)) {
    return {
      rule: 'review',
      message: `the reviewer ${quote(review)} does not hold \`code:review\``,
      hint: 'add it to its capabilities, or name another agent',
    };
  }
  if (!lacks(agent, 'code:propose', draft)) return undefined;
  return {
    rule: 'review',
    message: `${quote(agent.name)} has a reviewer, but cannot propose`,
    hint: 'add `code:propose` to its capabilities, or remove `review`',
  };
}

export function review(draft: DraftProfile): Finding[] {
  return draft.agents.flatMap((agent): Finding[] => {
    const path = [...agent.path, 'review'];
    if (agent.review !== undefined) {
      const fault = reviewFault(agent, agent.review, draft);
      return fault ? [{ ...fault, path }] : [];
    }
    if (agent.kind === 'human' || !claims(agent, 'code:propose') || draft.isFaulty(path)) return [];
    const message = `no agent reviews what ${quote(agent.name)} proposes, so a person must merge it`;
    const hint = 'add `review:` with an agent that holds `code:review`';
    return [{ rule: 'review', severity: 'warning', message, hint, path: agent.path, at: 'key' }];
  });
}
