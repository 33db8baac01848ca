import type { Behavior, ModelSettings, Toolsets } from '@open-autonomy/core';
import type { Image } from '@open-autonomy/gates';
import type { Sandbox } from './sandbox.ts';

export const ENDINGS = [
  'completed',
  'no_result',
  'invalid_result',
  'tool_failed',
  'budget_exhausted',
  'model_error',
  'misconfigured',
  'timeout',
  'cancelled',
  'crashed',
] as const;
export type Ending = (typeof ENDINGS)[number];

/** A tool that the caller carries out. A model reaches it only through the gateway. */
export interface GivenTool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
  /** Only for a tool that changes something: what a call would do, in words for the person who is asked. */
  describeChange?(input: never): string;
  /** `input` has been checked against `parameters`. A tool fails by throwing. */
  use(input: never): Promise<string>;
}

/** A `delay` says why nothing is coming. */
export type TurnEvent =
  { kind: 'text' | 'delay'; text: string } | { kind: 'tool'; name: string; input: unknown; ok: boolean };

/** The person in a conversation. */
export interface Listener {
  watch(event: TurnEvent): void;
  /** False too on a timeout, on a disconnect, and where nobody can answer. */
  allows(change: string): Promise<boolean>;
}

export interface HarnessTask {
  /** A script is run as it is. A skill's text is already in `instructions`. */
  behavior: Behavior;
  workspace: string;
  /** An empty private folder outside the workspace. */
  scratch: string;
  instructions: string;
  prompt: string;
  images?: Image[];
  resultSchema: Record<string, unknown>;
  /** The faults of a result, in words that a model can act on. */
  checkResult(result: unknown): string[];
  /** Reading, listing and searching the workspace are always allowed. */
  tools: { write: boolean; shell: boolean };
  toolsets?: Toolsets | undefined;
  givenTools?: GivenTool[];
  /** Makes the run a turn of a conversation: a plain message ends it, and each change needs this person's consent. */
  listener?: Listener;
  /** Undefined for a script. `baseUrl` has no `/v1`. */
  model: (ModelSettings & { baseUrl: string; token: string }) | undefined;
  sandbox: Sandbox;
  /** The whole environment of the agent's processes, less what the harness itself adds. */
  env: Record<string, string>;
  redact(text: string): string;
  /** Written as the run goes, redacted, one JSON object a line. */
  transcriptFile: string;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface HarnessOutcome {
  ending: Ending;
  /** Why it ended so, for a person. Redacted. */
  detail: string;
  /** Present, and checked, when the ending is `completed`. */
  result?: unknown;
}

/** Runs one agent to its end. It does not throw, and leaves no process behind. */
export type Harness = (task: HarnessTask) => Promise<HarnessOutcome>;
