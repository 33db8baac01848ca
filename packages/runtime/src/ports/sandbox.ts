import { type SandboxSettings, UserError } from '@open-autonomy/core';

export interface Command {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** What one command may reach, besides the system, the toolchains and a home of its own. */
export interface Access {
  writes: string[];
  reads?: string[];
  /** Paths among those that it may not see after all. */
  hides?: string[];
  /** Whether it may connect to the allowed hosts. */
  online?: boolean;
  /** Ports of this machine's loopback. */
  ports?: number[];
}

/** Where models run, and the code that they wrote. Its commands run one at a time, and share one home. */
export interface Sandbox {
  /** False when the policy has turned it off. It then changes no command. */
  readonly isOn: boolean;
  /** The command that runs this one inside. */
  confine(command: Command, access: Access): Command;
  /** Runs a shell command inside. It may write to its `cwd`, and connect to the allowed hosts. */
  shell: Shell;
  /** The hosts that were asked for and are not allowed, as `sandbox.allow_hosts` would list them. */
  blockedHosts(): string[];
  close(): Promise<void>;
}

/** `env` shows where the toolchains are. `clone` is hidden wherever it lies. Throws a `SetupError` where no sandbox can start. */
export type OpenSandbox = (settings: SandboxSettings, env: Record<string, string>, clone?: string) => Promise<Sandbox>;

/** Something that every run needs is missing, so no run can succeed until a maintainer supplies it. */
export class SetupError extends UserError {}

export interface CommandOutcome {
  /** Undefined when it was ended by a timeout or a signal. */
  exitCode: number | undefined;
  /** The end of its output and errors together. */
  output: string;
}

/** Runs a maintainer's shell command, and ends its whole process tree afterwards. */
export type Shell = (
  command: string,
  options: { cwd: string; env: Record<string, string>; timeoutMs: number; signal?: AbortSignal; keptChars?: number },
) => Promise<CommandOutcome>;
