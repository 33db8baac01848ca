import { describeError, folderReader, loadInstallation, UserError } from '@open-autonomy/core';
import { githubHost } from '@open-autonomy/host-github';
import { apologise, HostError, type StepServices } from '@open-autonomy/runtime';
import { arrivedComment, variables } from './inputs.ts';
import { type JobLog, jobLog } from './job-log.ts';
import { buildServices, connect } from './services.ts';
import { STEPS } from './steps.ts';
import { environment, type Toolkit } from './toolkit.ts';

/** Replaces some of the job's adapters. */
type Adapt = (services: StepServices) => StepServices;

async function runStep(kit: Toolkit, secrets: string[], say: JobLog['say'], adapt: Adapt): Promise<void> {
  const name = kit.getInput('step');
  const step = Object.hasOwn(STEPS, name) ? STEPS[name] : undefined;
  if (!step && name !== 'preflight')
    throw new UserError(
      `This runtime has no step \`${name}\`. Run \`open-autonomy compile\` again, and commit what it writes.`,
    );
  const github = await connect(kit);
  // Refuse any other branch here too, for a workflow that was written without its own guard.
  if (kit.context.ref !== `refs/heads/${github.defaultBranch}`) {
    throw new UserError(
      `open-autonomy runs only from the default branch, \`${github.defaultBranch}\`. Start the workflow there.`,
    );
  }
  if (!step) return (await import('./preflight.ts')).preflight(kit, github, say);
  const installation = await loadInstallation(folderReader(environment(kit, 'GITHUB_WORKSPACE')), variables(kit)).catch(
    async (error: unknown) => {
      const comment = arrivedComment(kit);
      if (comment) await apologise(githubHost(github), comment, error).catch(() => undefined);
      throw error;
    },
  );
  await step(kit, adapt(buildServices(kit, github, installation, secrets, say)), github);
}

/** Runs the step that the input `step` names. A failure fails the job, and is not thrown. */
export async function runAction(kit: Toolkit, adapt: Adapt = (services) => services): Promise<void> {
  const secrets = [kit.getInput('token'), kit.getInput('model_key'), kit.env.ACTIONS_ID_TOKEN_REQUEST_TOKEN ?? ''];
  const log = jobLog(kit, secrets);
  try {
    await runStep(kit, secrets, log.say, adapt);
  } catch (error) {
    const isExpected = error instanceof UserError || error instanceof HostError;
    log.say(isExpected || !(error instanceof Error) ? describeError(error) : (error.stack ?? error.message));
    kit.setFailed(log.clean(describeError(error).split('\n', 1)[0] ?? ''));
  }
  await log.writeSummary();
}
