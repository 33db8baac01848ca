import type { Ending, GivenTool, HarnessTask } from '@open-autonomy/runtime';
import type { ToolSpec } from './builtin/conversation.ts';
import type { Journal } from './transcript.ts';

/** A task under way. Its signal also fires on the timeout. */
export interface Run extends HarnessTask {
  journal: Journal;
  /** All tools but those for files and the shell, once they have been started. */
  furtherTools: Tool[];
  /** Where an agent program reaches `furtherTools`, by the name of an MCP server. */
  toolServers: Record<string, string>;
  /** Stops the agent's processes, and throws. The run ends in this way, whatever its harness makes of that. */
  end(ending: RunEnded): never;
}

export type ModelAccess = NonNullable<HarnessTask['model']> & {
  /** On loopback: how the provider refused the last call, if it did. */
  refusal?(): RunEnded | undefined;
};

/** Thrown to end a run in a named way. */
export class RunEnded extends Error {
  readonly ending: Exclude<Ending, 'completed'>;

  constructor(ending: Exclude<Ending, 'completed'>, detail: string) {
    super(detail);
    this.ending = ending;
  }
}

/** How a run ends after a failed model call. The proxy answers 402 when a run has no money or requests left. */
export function modelFailure(status: number | undefined, message: string): RunEnded {
  return status === 402
    ? new RunEnded('budget_exhausted', `The model call was refused for lack of funds: ${message}`)
    : new RunEnded('model_error', `The model call failed: ${message}`);
}

export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message;
}

export interface Tool extends ToolSpec {
  needs?: keyof Run['tools'];
  /** For a tool of an MCP server, which checks the arguments itself: that server, and its own name for the tool. */
  origin?: { server: string; name: string };
  describeChange?: GivenTool['describeChange'];
  /** The model gets the tool's output unmasked, because it may write that back to a file. */
  verbatim?: boolean;
  /** The gateway has checked `input` against `parameters`. A tool fails by throwing. */
  use(input: never, run: Run): Promise<string>;
}

export interface OpenTools {
  tools: Tool[];
  close?(): Promise<void>;
}
