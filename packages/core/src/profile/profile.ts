export const CAPABILITIES = [
  'code:propose',
  'code:review',
  'tasks:author',
  'tasks:converse',
  'agent:launch',
  'agent:list',
  'agent:update',
  'agent:cancel',
] as const;
export type CapabilityName = (typeof CAPABILITIES)[number];

export interface Capability {
  name: CapabilityName;
  /** What follows `@`: `roadmap`, a path or a glob for `code:propose`, and an actor for `agent:*`. */
  scope?: string;
}

export const PARAM_SOURCES = [
  'subject.ref',
  'subject.actor',
  'subject.actorRole',
  'subject.text',
  'trigger.kind',
] as const;
export type ParamSource = (typeof PARAM_SOURCES)[number];

export type Trigger = { params: Record<string, ParamSource> } & (
  | { kind: 'cron'; cron: string }
  | { kind: 'dispatch' }
  | { kind: 'event'; event: string; config: Record<string, unknown> }
);

export interface Behavior {
  /** A skill is carried out by a model. A script uses none. */
  kind: 'skill' | 'script';
  /** Where the skill or script is installed, relative to the repository's root. */
  path: string;
}

export interface Agent {
  name: string;
  kind: 'agent' | 'human';
  behavior: Behavior;
  capabilities: Capability[];
  triggers: Trigger[];
  /** The agent that reviews this one's proposals. */
  review?: string;
  timeoutMinutes: number;
  /** JSON Schema for the result's `data`. */
  dataSchema?: Record<string, unknown>;
  /** Whether the agent waits for the runs of other agents that have this too. */
  takesTurns?: true;
  /** What must have changed since its last run for its schedule to start it. */
  watches?: { paths?: string[]; issues?: boolean; flaky_checks?: boolean };
  prelaunch?: string;
}

export type Substrate = 'gh-actions' | 'local';

/** A checked `autonomy.ir.v1` profile, with aliases resolved and defaults applied. */
export interface Profile {
  name: string;
  targets: Substrate[];
  codeHost: 'github' | 'local-git';
  agents: Agent[];
  maxConcurrent: number;
  /** `policy.box` as written: our policy keys, and any data of the profile's own. */
  box: Record<string, unknown>;
  documents: { vision?: string; constitution: string; roadmap: string };
  resources: string[];
}

export function findAgent(profile: Profile, name: string): Agent | undefined {
  return profile.agents.find((agent) => agent.name.toLowerCase() === name.toLowerCase());
}

export function holds(agent: Agent, capability: CapabilityName): boolean {
  return agent.capabilities.some(({ name }) => name === capability);
}
