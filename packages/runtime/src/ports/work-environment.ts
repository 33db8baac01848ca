import type { Prover } from './prover.ts';
import type { Workspace } from './repository.ts';
import type { OpenSandbox } from './sandbox.ts';

/** Where an untrusted job runs commands, and leaves what it has to say. */
export interface WorkEnvironment {
  workspace: Workspace;
  openSandbox: OpenSandbox;
  /** It is slow to load, and most runs do without it. */
  loadProver(): Promise<Prover>;
  /** For an agent that acts directly: the hosts that its token is for. */
  hostsForToken?: string[];
  /** The whole environment of the agent's or the proposal's processes. It must hold no write token or key. */
  env: Record<string, string>;
  /** What is left here is handed to the next job. */
  folder: string;
  signal: AbortSignal;
}
