import type { ToolCall } from './exchange.ts';

/** The tool calls that one harness understands. */
export interface Dialect {
  /** A tool that only this harness offers. */
  knownBy: string;
  shell(command: string): ToolCall;
  /** A harmless call that every agent may make. */
  idle: ToolCall;
  /** The tool that takes the result. Without one, the result is the last message. */
  finish?: string;
  /** The call that waits for a command, if this output says that it is still running. */
  wait?(output: string): ToolCall | undefined;
  /** Tools that take plain text. */
  freeform?: string[];
}

const WAIT_MS = 30_000;

const BUILTIN: Dialect = {
  knownBy: 'finish',
  shell: (command) => ({ name: 'shell', input: { command } }),
  idle: { name: 'list', input: {} },
  finish: 'finish',
};

const CLAUDE_CODE: Dialect = {
  knownBy: 'StructuredOutput',
  shell: (command) => ({ name: 'Bash', input: { command } }),
  idle: { name: 'Glob', input: { pattern: '*.md' } },
  finish: 'StructuredOutput',
};

const execCommand = (cmd: string): ToolCall => ({ name: 'exec_command', input: { cmd, yield_time_ms: WAIT_MS } });

const CODEX: Dialect = {
  knownBy: 'exec_command',
  shell: execCommand,
  idle: execCommand('true'),
  wait(output) {
    const session = /^Process running with session ID (\d+)$/m.exec(output)?.[1];
    return session
      ? { name: 'write_stdin', input: { session_id: Number(session), yield_time_ms: WAIT_MS } }
      : undefined;
  },
  freeform: ['apply_patch'],
};

const execScript = (cmd: string): ToolCall => ({
  name: 'exec',
  freeform: true,
  input: [
    `let step = await tools.exec_command(${JSON.stringify({ cmd })}); text(step.output);`,
    'while (step.session_id) { step = await tools.write_stdin({ session_id: step.session_id }); text(step.output); }',
  ].join('\n'),
});

/** For its newer models, Codex has one tool, which runs JavaScript that calls the others. */
const CODEX_CODE_MODE: Dialect = {
  knownBy: 'exec',
  shell: execScript,
  idle: execScript('true'),
  wait(output) {
    const cell_id = /^Script running with cell ID (\S+)$/m.exec(output)?.[1];
    return cell_id ? { name: 'wait', input: { cell_id, yield_time_ms: WAIT_MS } } : undefined;
  },
  freeform: ['exec'],
};

/** The Copilot CLI and OpenCode name their tools alike. */
const OVER_ACP: Dialect = {
  knownBy: 'glob',
  shell: (command) => ({ name: 'bash', input: { command, description: 'Run a command' } }),
  idle: { name: 'glob', input: { pattern: '*.md' } },
};

/** Any other program gets the built-in harness's calls, and the result as a message. */
export function chooseDialect(toolNames: string[]): Dialect {
  const known = [BUILTIN, CLAUDE_CODE, CODEX, CODEX_CODE_MODE, OVER_ACP].find(({ knownBy }) =>
    toolNames.includes(knownBy),
  );
  return known ?? { ...BUILTIN, finish: undefined };
}
