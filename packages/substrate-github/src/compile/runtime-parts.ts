/** The runtime comes in parts, and an installation gets those that its profile and its policy use. */

import {
  findHarness,
  type HarnessKind,
  listFederatedProviders,
  listModelAgents,
  type Policy,
  type Profile,
  resolveModel,
} from '@open-autonomy/core';

interface Use {
  profile: Profile;
  policy: Policy;
  drivers: HarnessKind['driver'][];
}

/** `entries` are the modules, under packages/ or services/, that the runtime imports only when it needs them. */
export const RUNTIME_PARTS = {
  jobs: {
    purpose: 'every job, and all that a job with a write token loads',
    entries: ['action/src/main.ts'],
    isUsed: () => true,
  },
  preflight: {
    purpose: 'the weekly check of the installation',
    entries: ['action/src/preflight.ts'],
    isUsed: () => true,
  },
  sandbox: { purpose: 'running agents and checks', entries: ['action/src/untrusted-steps.ts'], isUsed: () => true },
  proof: {
    purpose: 'the proof, with a parser for each language',
    entries: [
      'proof/src/index.ts',
      ...['javascript', 'python', 'go', 'rust', 'java', 'cpp', 'php'].map((name) => `@lezer/${name}/dist/index.js`),
    ],
    isUsed: () => true,
  },
  tools: {
    purpose: 'MCP servers, and the tools that agent programs are given',
    entries: ['harness/src/tools/serve-tools.ts', 'harness/src/tools/toolsets.ts'],
    isUsed: ({ drivers }) => drivers.length > 0,
  },
  builtin: {
    purpose: 'the `builtin` harness',
    entries: ['harness/src/builtin/loop.ts'],
    isUsed: ({ drivers }) => drivers.includes('builtin'),
  },
  acp: {
    purpose: 'the harnesses that speak ACP',
    entries: ['harness/src/programs/acp.ts'],
    isUsed: ({ drivers }) => drivers.includes('acp'),
  },
  postgres: {
    purpose: 'the database tool on PostgreSQL',
    entries: ['harness/src/tools/postgres.ts'],
    isUsed: ({ policy: { tools } }) => tools.database.enabled && /^postgres/.test(tools.database.url ?? ''),
  },
  guard: {
    purpose: 'metering the calls to a provider, with `model_access: identity` or `key`',
    entries: ['agent-model-proxy/src/guard.ts', 'action/src/try-models.ts'],
    isUsed: ({ policy, drivers }) => drivers.length > 0 && policy['gh-actions'].model_access !== 'proxy',
  },
  bedrock: {
    purpose: 'signing the calls to Amazon Bedrock',
    entries: ['aws4fetch/dist/aws4fetch.esm.mjs'],
    isUsed: (use) => listFederatedProviders(use).includes('bedrock'),
  },
  typescript: {
    purpose: 'scripts in TypeScript',
    entries: ['harness/src/script/typescript-hooks.js'],
    isUsed: ({ profile }) =>
      profile.agents.some(({ behavior }) => behavior.kind === 'script' && /\.m?ts$/i.test(behavior.path)),
  },
  app: {
    purpose: 'merging as a GitHub App',
    entries: ['host-github/src/sign-jwt.ts'],
    isUsed: ({ policy }) => policy['gh-actions'].app_client_id !== undefined,
  },
} satisfies Record<string, { purpose: string; entries: string[]; isUsed(use: Use): boolean }>;

export type PartName = keyof typeof RUNTIME_PARTS;

export const ALL_PARTS = Object.keys(RUNTIME_PARTS) as PartName[];

export interface Dependency {
  name: string;
  version: string;
  license: string;
  /** The digest of the package at the registry, as the lockfile has it. */
  integrity: string;
}

/** What the build says of the runtime, in `contents.json`. */
export interface RuntimeContents {
  /** The files of each part, with those that it shares with others. */
  parts: Record<PartName, string[]>;
  /** Each dependency by the file that holds it, with that file's digest. */
  dependencies: Record<string, Dependency & { sha256: string }>;
}

export interface BuiltRuntime extends RuntimeContents {
  read(file: string): Uint8Array | string;
}

export function listUsedParts(profile: Profile, policy: Policy): PartName[] {
  const drivers = listModelAgents(profile).map(({ name }) => findHarness(resolveModel(policy, name).harness).driver);
  return ALL_PARTS.filter((name) => RUNTIME_PARTS[name].isUsed({ profile, policy, drivers }));
}

export function listPartFiles({ parts }: RuntimeContents, names: readonly PartName[]): string[] {
  return [...new Set(names.flatMap((name) => parts[name]))].sort();
}
