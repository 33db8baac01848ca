import { describeError, folderReader, loadInstallation, UserError } from '@open-autonomy/core';
import { githubHost } from '@open-autonomy/host-github';
import { apologise, HostError } from '@open-autonomy/runtime';
import { environment } from './context.ts';
import { arrivedComment, MODEL_KEY, variables } from './inputs.ts';
import { jobLog } from './job-log.ts';
import { preflight } from './preflight.ts';
import { getInput, setFailed } from './runner.ts';
import { buildServices, connect } from './services.ts';
import { STEPS } from './steps.ts';

const secrets = [getInput('token'), MODEL_KEY];
const log = jobLog(secrets);

async function run(name: string): Promise<void> {
  const step = Object.hasOwn(STEPS, name) ? STEPS[name] : undefined;
  if (!step && name !== 'preflight')
    throw new UserError(
      `This runtime has no step \`${name}\`. Run \`open-autonomy compile\` again, and commit what it writes.`,
    );
  const github = await connect();
  // The workflow's own guard is the first line. This one holds for a workflow that was written without it.
  if (environment('GITHUB_REF') !== `refs/heads/${github.defaultBranch}`) {
    throw new UserError(
      `open-autonomy runs only from the default branch, \`${github.defaultBranch}\`. Start the workflow there.`,
    );
  }
  if (!step) return preflight(github, log.say);
  const installation = await loadInstallation(folderReader(environment('GITHUB_WORKSPACE')), variables()).catch(
    async (error: unknown) => {
      const comment = arrivedComment();
      if (comment) await apologise(githubHost(github), comment, error).catch(() => undefined);
      throw error;
    },
  );
  await step(buildServices(github, installation, secrets, log.say), github);
}

function fail(error: unknown): void {
  const isExpected = error instanceof UserError || error instanceof HostError;
  log.say(isExpected || !(error instanceof Error) ? describeError(error) : (error.stack ?? error.message));
  setFailed(log.clean(describeError(error).split('\n', 1)[0] ?? ''));
}

void run(getInput('step')).catch(fail).finally(log.writeSummary);
