import { type SandboxSettings, type Service, UserError, type Variables } from '@open-autonomy/core';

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
  /** Paths within `writes` and `reads` that the command may not see after all. */
  hides?: string[];
  /** Whether it may connect to the allowed hosts, the registries and the services. */
  online?: boolean;
  /** Ports of this machine's loopback. */
  ports?: number[];
  /** For a program that refuses to run as root. */
  asNobody?: boolean;
}

/** Where models run, and the code that they wrote. Its commands run one at a time, and share one home. */
export interface Sandbox {
  /** False when the policy has turned it off. It then changes no command. */
  readonly isOn: boolean;
  /** The command that runs this one inside. */
  confine(command: Command, access: Access): Command;
  /** Runs a shell command inside. It may write to its `cwd`, and connect to the allowed hosts. */
  shell: Shell;
  /** Ends the services that run, and starts these afresh. Throws a `SetupError` for one that cannot start here. */
  useServices(services: readonly Service[]): Promise<void>;
  /** The hosts that were asked for and are not allowed, as `sandbox.allow_hosts` would list them. */
  blockedHosts(): string[];
  close(): Promise<void>;
}

/** What a sandbox is told of the machine around it. None of it is passed in. */
export interface Outside {
  /** The user's own clone, which is hidden wherever it lies. */
  clone?: string | undefined;
  /** The registries' tokens, by their secrets' names, and the network's proxy. By default, this process's. */
  variables?: Variables | undefined;
  /** The service containers that the job was started with: by id, the host's port for each of their own. */
  containers?: Record<string, { ports?: Record<string, string> }> | undefined;
}

/** `env` shows where the toolchains are. Throws a `SetupError` where no sandbox can start. */
export type OpenSandbox = (
  settings: SandboxSettings,
  env: Record<string, string>,
  outside?: Outside,
) => Promise<Sandbox>;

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
