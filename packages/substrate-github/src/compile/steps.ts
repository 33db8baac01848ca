import { INSTALL_DIR, type Policy, RUNTIME_DIR } from '@open-autonomy/core';
import { PINS } from './pins.ts';
import { expression, type SetupStep, type Step } from './workflow.ts';

export type RuntimeStep =
  'admit' | 'work' | 'apply' | 'verify' | 'report' | 'control' | 'resume' | 'preflight' | 'try-models';

/** A folder under the runner's temporary one, which a job hands to the next as an artifact. */
type Handover = 'work' | 'checks' | 'preflight';

const RETENTION_DAYS = 30;

const STEP_NAMES: Record<RuntimeStep, string> = {
  admit: 'Decide whether the agent may run',
  work: 'Run the agent',
  apply: 'Judge its result, and carry out what is allowed',
  verify: 'Run the checks',
  report: 'Record how the checks ended',
  control: 'Obey commands, and merge what is ready',
  resume: 'Wait for the limit on requests to lift, and go on',
  preflight: 'Check the installation',
  'try-models': 'Make one tiny call to each model',
};

export function runtime(step: RuntimeStep, inputs: Record<string, string> = {}, env?: Step['env']): Step {
  const given = { step, ...inputs, token: expression('github.token') };
  return { name: STEP_NAMES[step], id: step, uses: `./${RUNTIME_DIR}`, with: given, env };
}

/**
 * The checkout step. With `ref` given, a run that waited or is run again gets the branch as it is now, and so today's
 * policy.
 */
function checkout(name: string, options: Step['with'] = {}): Step {
  return {
    name,
    uses: PINS.checkout.uses,
    with: { ref: expression('github.ref'), 'persist-credentials': false, ...options },
  };
}

export function checkoutRuntime(): Step {
  return checkout('Check out the runtime', { 'sparse-checkout': INSTALL_DIR });
}

function nameSetupStep({ uses, run }: SetupStep): string {
  const program = /^\s*([\w./-]{1,40})(?:\s|$)/.exec(String(run ?? ''))?.[1];
  if (program) return `Set up with ${program}`;
  return typeof uses === 'string' ? `Set up with ${uses.split('@')[0]}` : 'Set up';
}

/** What comes before a model or a proposal runs. */
export function prepareWorkspace({ 'gh-actions': { setup_steps: setup } }: Policy): (Step | SetupStep)[] {
  return [checkout('Check out the repository'), ...setup.map((step) => ({ name: nameSetupStep(step), ...step }))];
}

function locateFolder(handover: Handover): string {
  return `${expression('runner.temp')}/${handover}`;
}

export function upload(handover: Handover, when: string): Step {
  const name = `${handover}-${expression('github.run_attempt')}`;
  const settings = { 'include-hidden-files': true, 'retention-days': RETENTION_DAYS };
  return {
    name: handover === 'preflight' ? 'Save the report' : 'Hand the result to the next job',
    id: 'upload',
    if: when,
    uses: PINS.upload.uses,
    with: { name, path: locateFolder(handover), ...settings },
  };
}

/** Tries an upload before a model is paid, since an account that is over its quota fails every upload. */
export function trialUpload(): Step {
  const name = `trial-${expression('github.run_attempt')}`;
  const settings = { 'include-hidden-files': true, 'retention-days': 1 };
  return {
    name: 'See that a result can be stored',
    id: 'trial',
    uses: PINS.upload.uses,
    with: { name, path: `${RUNTIME_DIR}/action.yml`, ...settings },
  };
}

/**
 * The outputs that identify a job's artifact. When only the later job is run again, the artifact is that of an earlier
 * attempt.
 */
export const HANDOVER_OUTPUTS = {
  attempt: expression('github.run_attempt'),
  artifact: expression('steps.upload.outputs.artifact-id'),
};

/**
 * The step that fetches a job's artifact. It may fail: a job that died leaves none, and its end must still be recorded.
 */
export function download(handover: Handover, job: string): Step {
  const name = `${handover}-${expression(`needs.${job}.outputs.attempt || github.run_attempt`)}`;
  return {
    name: `Fetch what ${job} left`,
    uses: PINS.download.uses,
    'continue-on-error': true,
    with: { name, path: locateFolder(handover) },
  };
}
