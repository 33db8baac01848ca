import { CHECKS_WORKFLOW, GATE_TRIAL, hasCheckJobs, type Installation, POLICY_PATH } from '@open-autonomy/core';
import type { GitHubRepository } from '@open-autonomy/host-github';
import { failed, passed, type SetupFinding } from '../doctor/finding.ts';
import { proposes } from './needs.ts';
import { runTrial } from './trial-run.ts';

/** `installation` is the one at `tip`, on the default branch. */
export async function tryGateOnGitHub(
  github: GitHubRepository,
  installation: Installation,
  tip: string,
  say: (line: string) => void,
): Promise<SetupFinding[]> {
  if (!proposes(installation) || !hasCheckJobs(installation.policy)) return [];
  const request = { file: CHECKS_WORKFLOW, inputs: { issue_number: GATE_TRIAL, head_sha: tip } };
  const run = await runTrial(github, request, (url) =>
    say(`Running the checks, and then on a copy that is broken on purpose: ${url}`),
  );
  const fix = `Correct \`ci\` in ${POLICY_PATH}, push, and run \`open-autonomy provision\` again.`;
  return [
    run.passed
      ? passed('gate', `On GitHub's runner the checks pass, and any source that is broken fails a test: ${run.url}`)
      : failed('gate', `The checks did not show that they pass and can fail: ${run.url}\n${run.log}`, fix),
  ];
}
