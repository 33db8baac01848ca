import type { Schema } from './input/schema-parts.ts';

// The files that only the compiler writes. Unknown keys pass, so that a later release may add some.

function having(properties: Record<string, Schema>): Schema {
  return { type: 'object', properties, required: Object.keys(properties) };
}

const string = { type: 'string' };
const listOf = (items: Schema): Schema => ({ type: 'array', items });

export const MANIFEST_SCHEMA: Schema = having({
  schema: { const: 'autonomy.manifest.v1' },
  version: string,
  profile: having({
    name: string,
    targets: listOf(string),
    codeHost: string,
    maxConcurrent: { type: 'integer' },
    box: { type: 'object' },
    documents: having({ constitution: string, roadmap: string }),
    resources: listOf(string),
    agents: listOf(
      having({
        name: string,
        kind: { enum: ['agent', 'human'] },
        behavior: having({ kind: { enum: ['skill', 'script'] }, path: string }),
        capabilities: listOf(having({ name: string })),
        triggers: listOf(having({ kind: string, params: { type: 'object' } })),
        timeoutMinutes: { type: 'integer' },
      }),
    ),
  }),
});

export const GENERATED_SCHEMA: Schema = having({
  schema: { const: 'autonomy.generated.v1' },
  version: string,
  substrate: { enum: ['gh-actions', 'local'] },
  files: listOf(having({ path: string, sha256: string, ownership: { enum: ['generated', 'managed'] } })),
});
