import type { Behavior, ModelSettings } from '@open-autonomy/core';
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

export interface CommandOutcome {
  /** Undefined when it was ended by a timeout or a signal. */
  exitCode: number | undefined;
  /** The end of its output and errors together. */
  output: string;
}

/** Runs a maintainer's shell command, and ends its whole process tree afterwards. */
export type Shell = (
  command: string,
  options: { cwd: string; env: Record<string, string>; timeoutMs: number; signal?: AbortSignal },
) => Promise<CommandOutcome>;
