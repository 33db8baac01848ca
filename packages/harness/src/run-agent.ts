import type {} from '@open-autonomy/core';
import { findHarness, type HarnessKind } from '@open-autonomy/core';
import type { HarnessOutcome, HarnessTask } from '@open-autonomy/runtime';
import { clip } from './clip.ts';
import { withLoopbackModel } from './model-calls/serve.ts';
import { deadlineIn } from './process/deadline.ts';
import { runClaudeCode } from './programs/claude-code.ts';
import { runCodex } from './programs/codex.ts';
import { runCommand } from './programs/command.ts';
import { checked } from './result.ts';
import { describeError, type ModelAccess, type Run, RunEnded } from './run.ts';
import { runScript } from './script/run-script.ts';
import { type Journal, openTranscript } from './transcript.ts';

const MAX_DETAIL_CHARS = 4000;

const LACKS_PART =
  "The installed runtime lacks the part that this run's harness needs. Name the harness as `model.harness` in the policy, run `open-autonomy upgrade --apply`, and push.";

type Harness = (run: Run, model: ModelAccess) => Promise<unknown>;

/** A program reaches its model through our fetch, and its further tools through the gateway. */
function asProgram(harness: Harness): Harness {
  return async (run, model) => {
    if (run.furtherTools.length === 0) return withLoopbackModel(run, model, harness);
    const { servingTools } = await import('./tools/serve-tools.ts');
    return servingTools(run, (toolServers) => withLoopbackModel({ ...run, toolServers }, model, harness));
  };
}

// The libraries that are imported here are slow to load, and most runs need none of them.
const DRIVERS: Record<HarnessKind['driver'], Harness> = {
  builtin: async (run, model) => (await import('./builtin/loop.ts')).runBuiltin(run, model),
  'claude-code': asProgram(runClaudeCode),
  codex: asProgram(runCodex),
  command: asProgram(runCommand),
  acp: asProgram(async (run, model) => (await import('./programs/acp.ts')).runAcp(run, model)),
};

/** Runs one agent to its end. It does not throw, and leaves no process behind. */
export async function runAgent(task: HarnessTask): Promise<HarnessOutcome> {
  const redact = (text: string): string =>
    task.redact(task.model?.token ? text.replaceAll(task.model.token, '[redacted]') : text);
  const journal = openTranscript(task.transcriptFile, redact);
  const deadline = deadlineIn(task.timeoutMs);
  const ended = new AbortController();
  const end = (ending: RunEnded): never => {
    ended.abort(ending);
    throw ending;
  };
  const run: Run = {
    ...task,
    redact,
    journal,
    end,
    furtherTools: task.givenTools ?? [],
    toolServers: {},
    signal: AbortSignal.any([task.signal, deadline, ended.signal]),
  };

  let outcome: HarnessOutcome;
  try {
    journalStart(journal, task);
    run.signal.throwIfAborted();
    outcome = { ending: 'completed', detail: 'The agent finished.', result: checked(run, await produce(run)) };
  } catch (error) {
    outcome = failure(ended.signal.reason ?? error, task, deadline);
  }
  outcome.detail = clip(redact(outcome.detail), MAX_DETAIL_CHARS);
  try {
    journal('end', { ...outcome });
  } catch (error) {
    outcome.detail += ` The transcript could not be written: ${describeError(error)}`;
  }
  return outcome;
}

function journalStart(journal: Journal, { behavior, model, tools, instructions, prompt }: HarnessTask): void {
  const harness = behavior.kind === 'script' ? 'script' : model?.harness;
  journal('start', { harness, model: model?.name, behavior: behavior.path, tools, instructions, prompt });
}

async function produce(run: Run): Promise<unknown> {
  const { behavior, model, toolsets } = run;
  if (behavior.kind === 'script') return runScript(run);
  if (!model) throw new Error(`${behavior.path} is a skill, and the run was given no model.`);
  const harness = DRIVERS[findHarness(model.harness).driver];
  if (!toolsets || toolsets.presets.length + Object.keys(toolsets.servers).length === 0) return harness(run, model);
  const { withToolsets } = await import('./tools/toolsets.ts');
  return withToolsets(run, toolsets, (tools) =>
    harness({ ...run, furtherTools: [...run.furtherTools, ...tools] }, model),
  );
}

function failure(error: unknown, task: HarnessTask, deadline: AbortSignal): HarnessOutcome {
  if (task.signal.aborted) return { ending: 'cancelled', detail: 'The run was cancelled.' };
  if (deadline.aborted) {
    const limit =
      task.timeoutMs < 120_000 ? `${task.timeoutMs / 1000} s` : `${Math.round(task.timeoutMs / 60_000)} min`;
    return {
      ending: 'timeout',
      detail: `The agent did not finish within ${limit}. Its \`timeout\` is in the profile.`,
    };
  }
  if ((error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND')
    return { ending: 'misconfigured', detail: LACKS_PART };
  return { ending: error instanceof RunEnded ? error.ending : 'crashed', detail: describeError(error) };
}
