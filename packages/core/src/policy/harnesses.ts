/** The programs that can carry out a skill. The policy, `model setup`, `doctor` and the compiler all read this one table. */

export interface PinnedProgram {
  title: string;
  package: string;
  version: string;
  bin: string;
}

export interface HarnessKind {
  /** The code in the harness package that drives this harness. */
  driver: 'builtin' | 'claude-code' | 'codex' | 'command' | 'acp';
  /**
   * The one version of the program that is run, since the flags that keep a repository's settings out differ between
   * versions.
   */
  program?: PinnedProgram;
  /** The providers for which `model setup` keeps or chooses this harness. The first that fits is chosen. */
  offeredFor?: 'anthropic' | 'openai' | 'all';
  /** The harness's model where the policy names none, if that is not `USUAL_MODEL`. */
  model?: string;
}

export const USUAL_MODEL = 'claude-sonnet-5-5';

export const HARNESSES = {
  'claude-code': {
    driver: 'claude-code',
    program: { title: 'Claude Code', package: '@anthropic-ai/claude-code', version: '2.1.358', bin: 'claude' },
    offeredFor: 'anthropic',
  },
  codex: {
    driver: 'codex',
    program: { title: 'Codex', package: '@openai/codex', version: '0.177.3', bin: 'codex' },
    offeredFor: 'openai',
    model: 'gpt-6.1-sol',
  },
  builtin: { driver: 'builtin', offeredFor: 'all' },
  command: { driver: 'command', offeredFor: 'all' },
  acp: { driver: 'acp' },
  copilot: {
    driver: 'acp',
    program: { title: 'The Copilot CLI', package: '@github/copilot', version: '1.0.102', bin: 'copilot' },
  },
  opencode: {
    driver: 'acp',
    program: { title: 'OpenCode', package: 'opencode-ai', version: '1.19.5', bin: 'opencode' },
  },
} satisfies Record<string, HarnessKind>;

export type HarnessName = keyof typeof HARNESSES;
export const HARNESS_NAMES = Object.keys(HARNESSES) as HarnessName[];

export function findHarness(name: HarnessName): HarnessKind {
  return HARNESSES[name];
}
