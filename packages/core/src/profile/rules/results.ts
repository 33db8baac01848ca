import type { Finding } from '../../diagnostics/diagnostic.ts';
import { quote } from '../../diagnostics/suggest.ts';
import { schemaFault } from '../../schema/check.ts';
import type { DraftProfile } from '../draft.ts';
import { REVIEW_RESULT } from '../schema.ts';

export function results({ agents }: DraftProfile): Finding[] {
  const findings: Finding[] = [];
  const faults = new Map<string, string | undefined>();
  for (const agent of agents) {
    const schema = agent.result?.schema;
    if (schema === undefined || schema === REVIEW_RESULT) continue;
    const place = { rule: 'result-schema', path: [...agent.path, 'result', 'schema'] } as const;
    if (typeof schema === 'string') {
      findings.push({
        ...place,
        message: `unknown result schema ${quote(schema)}`,
        hint: `write ${quote(REVIEW_RESULT)}, or a JSON Schema in place`,
      });
      continue;
    }

    const key = JSON.stringify(schema);
    if (!faults.has(key)) faults.set(key, schemaFault(schema));
    const fault = faults.get(key);
    if (fault)
      findings.push({ ...place, message: `the JSON Schema cannot be used: ${fault}`, hint: 'it is read as draft 7' });
  }
  return findings;
}
