import { checked } from '../result.ts';
import { type Run, RunEnded } from '../run.ts';
import type { ToolSpec } from './conversation.ts';
import type { Gateway } from './gateway.ts';

export const FINISH = 'finish';

const ABANDONED_EDITS = {
  type: 'array',
  items: { type: 'string' },
  description: 'Files whose edit failed, and that you chose to leave unchanged',
};

export function finishTool({ resultSchema, tools }: Run): ToolSpec {
  const properties = {
    ...(resultSchema.properties as object),
    ...(tools.write && { abandoned_edits: ABANDONED_EDITS }),
  };
  return {
    name: FINISH,
    description: 'End the run with your result. Call it alone, after you have seen the output of every other call.',
    parameters: { ...resultSchema, type: 'object', properties },
  };
}

/** Returns the result, unless it is invalid or passes over an edit that failed. */
export function acceptResult(run: Run, gateway: Gateway, claim: unknown): unknown {
  if (typeof claim !== 'object' || claim === null) return checked(run, claim);
  const { abandoned_edits, ...result } = claim as Record<string, unknown>;
  checked(run, result);
  const abandoned = Array.isArray(abandoned_edits) ? abandoned_edits.map(String) : [];
  const unmade = gateway.unmadeEdits(abandoned);
  if (unmade.length > 0 && !result.escalate) {
    throw new RunEnded('tool_failed', `The agent reported success, but its edit of ${unmade.join(', ')} had failed.`);
  }
  const givenUp = gateway.unmadeEdits([]);
  if (givenUp.length === 0 || typeof result.summary !== 'string') return result;
  return { ...result, summary: `${result.summary}\n\nEdits that failed and were not made: ${givenUp.join(', ')}` };
}
