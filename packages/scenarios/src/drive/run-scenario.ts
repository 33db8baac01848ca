import { DiagnosticError } from '@open-autonomy/core';
import { nameFindings } from '../file/name-rules.ts';
import type { ScenarioFile } from '../file/read-scenario.ts';
import type { Scenario } from '../file/scenario-schema.ts';
import type { Step } from '../file/step-schema.ts';
import { INVARIANTS } from '../invariants/index.ts';
import type { Failure, Report } from '../result.ts';
import { type Stage, type StageOptions, startStage } from '../stage/stage.ts';
import type { State } from '../state.ts';
import { buildReport } from './build-report.ts';
import { Director } from './director.ts';

export interface RunOptions extends StageOptions {
  /** The command line that starts `open-autonomy`, for `cli` steps. */
  cli?: string[] | undefined;
  /** Every `stage` and `stage/decision` that exists, so that a misspelt one is refused. */
  decisionKinds?: string[] | undefined;
  /**
   * Gives further steps after the scenario's own, until it returns undefined. It lets a person answer what the agents
   * did.
   */
  nextStep?: ((state: State) => Step | undefined) | undefined;
}

/** Whether a step may change the installation, and so bring names that do not exist yet. */
function changesInstallation({ steps }: Scenario): boolean {
  return steps
    .flatMap((step) => step.together ?? [step])
    .some(
      ({ cli, shell, push }) =>
        cli?.push || shell || Object.keys(push?.files ?? {}).some((path) => path.startsWith('.github/')),
    );
}

function refuseUnknownNames({ scenario, locate }: ScenarioFile, stage: Stage, decisions: string[] | undefined): void {
  const isFixed = stage.installation !== undefined && !changesInstallation(scenario);
  const jobs = isFixed ? stage.substrate.jobNames() : undefined;
  const findings = nameFindings(scenario, {
    agents: isFixed ? stage.installation?.profile.agents.map(({ name }) => name) : undefined,
    workflows: jobs && [...new Set(jobs.map((job) => job.replace(/\/.*/, '')))],
    jobs,
    decisions,
  });
  if (findings.length > 0) throw new DiagnosticError(findings.map(locate));
}

async function standingFailures(stage: Stage, state: State): Promise<Failure[]> {
  const { witness, hosting, substrate } = stage;
  const evidence = {
    state,
    decisionsAt: witness.decisionsAt,
    installationAt: (commit: string) => witness.installationAt(commit),
    modelStarts: await witness.modelStarts(state.modelRuns),
    secrets: new Map([...stage.secrets(), ...hosting.secrets(), ...substrate.secrets]),
  };
  const failures: Failure[] = [];
  for (const [where, invariant] of Object.entries(INVARIANTS)) {
    for (const message of await invariant(evidence)) failures.push({ kind: 'invariant', where, message });
  }
  for (const { agent, problems } of state.modelRuns) {
    for (const message of problems) failures.push({ kind: 'script', where: `model.${agent}`, message });
  }
  return [...failures, ...(await hosting.failures())];
}

/** Throws a `UserError` for a scenario that cannot start. Whatever goes wrong later is in the report. */
export async function runScenario(file: ScenarioFile, options: RunOptions): Promise<Report> {
  const { scenario } = file;
  const stage = await startStage(scenario, file.folder, options);
  try {
    refuseUnknownNames(file, stage, options.decisionKinds);
    const director = new Director(file, stage, options.cli);
    let isOnCourse = true;
    for (let index = 0; isOnCourse; index++) {
      options.signal?.throwIfAborted();
      const step = scenario.steps[index] ?? options.nextStep?.(await stage.state());
      if (!step) break;
      isOnCourse = await director.take(step, ['steps', index]);
    }
    await director.finish();
    options.signal?.throwIfAborted();
    if (isOnCourse && scenario.expect) await director.check(scenario.expect, ['expect']);

    const state = await stage.state();
    return buildReport(state, {
      id: scenario.id,
      description: scenario.description ?? '',
      failures: [...(await standingFailures(stage, state)), ...director.failures],
      repository: options.keep === undefined ? null : state.git.folder,
      model: options.realModel ? 'real' : 'scripted',
      duration_ms: stage.witness.elapsed,
      timeline: stage.witness.timeline,
    });
  } finally {
    await stage.close();
  }
}
