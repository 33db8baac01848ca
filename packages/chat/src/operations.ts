import type { Installation } from '@open-autonomy/core';
import type { GivenTool, Listener } from '@open-autonomy/runtime';
import type { Exchange } from './sessions.ts';

/** A thread that waits for a maintainer. */
export interface Waiting {
  /** Another one for each time that a thread stops. */
  key: string;
  item: number;
  title: string;
  reason: string;
  next: string;
  url: string | undefined;
  /** Where it waits for the approval of a commit. */
  change: ProposedChange | undefined;
}

export interface ProposedChange {
  pull: number;
  sha: string;
  summary: string;
  proof: string;
  review: string;
}

export interface Answer {
  text: string;
  /** Where a model answered. */
  run?: { id: string; usdCents: number; hasFailed: boolean };
}

export interface Question {
  login: string;
  text: string;
  earlier: readonly Exchange[];
  tools: GivenTool[];
  listener: Listener;
  signal: AbortSignal;
}

/** All that a surface can ask of a repository. A refusal is a `UserError` or a `HostError`. */
export interface Operations {
  name: string;
  /** A folder for what conversations keep. */
  stateDir: string;
  /** How often it is worth looking for news. */
  pollMs: number;
  installation(): Promise<Installation>;
  mayWrite(login: string): Promise<boolean>;
  describeStatus(): Promise<string>;
  listWaiting(): Promise<Waiting[]>;
  /** Gives an `/agent` command as that person, and returns its answer. With `sha`, only while that is the proposal. */
  command(login: string, item: number, words: string, sha?: string): Promise<string>;
  fileTask(login: string, task: { title: string; body: string }): Promise<string>;
  remember(login: string, text: string): Promise<string>;
  inspect(run: string): Promise<string>;
  answer(question: Question): Promise<Answer>;
}
