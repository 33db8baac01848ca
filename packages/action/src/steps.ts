import { findAgent } from '@open-autonomy/core';
import { runAgent } from '@open-autonomy/harness';
import type { GitHubRepository } from '@open-autonomy/host-github';
import { admit, apply, control, report, type StepServices, verify, work } from '@open-autonomy/runtime';
import { checkedCommit, jobOutcome, readAdmission, readOccasion, readTrigger, writeAdmission } from './inputs.ts';
import { explainUnstartedWork, recordResult } from './recording.ts';
import { getInput, setOutput } from './runner.ts';
import { handoverFolder, setGitFolderAside, workEnvironment } from './services.ts';

export const STEPS: Record<string, (services: StepServices, github: GitHubRepository) => Promise<void>> = {
  async admit(services) {
    const name = getInput('agent');
    const params =
      findAgent(services.installation.profile, name)?.triggers.flatMap((trigger) => Object.entries(trigger.params)) ??
      [];
    const refInputs = params.filter(([, source]) => source === 'subject.ref').map(([input]) => input);
    const admitted = await admit(services, name, readTrigger(refInputs));
    setOutput('admitted', String(!!admitted));
    if (admitted) setOutput('admission', writeAdmission(admitted.admission));
    if (admitted?.ticket) setOutput('ticket', admitted.ticket);
  },

  work(services) {
    const name = getInput('agent');
    const actsDirectly = services.installation.policy['gh-actions'].acts_directly.includes(name);
    return work(
      { ...services, ...workEnvironment('work', actsDirectly), harness: runAgent },
      name,
      readAdmission(),
      getInput('ticket'),
    ).finally(setGitFolderAside);
  },

  apply(services, github) {
    const folder = handoverFolder('work');
    explainUnstartedWork(folder);
    return recordResult(github, services, folder, () =>
      apply(services, getInput('agent'), readAdmission(), folder, jobOutcome()),
    );
  },

  verify(services) {
    const { item, sha } = checkedCommit();
    return verify({ ...services, ...workEnvironment('checks', false) }, item, sha).finally(setGitFolderAside);
  },

  report(services, github) {
    const folder = handoverFolder('checks');
    return recordResult(github, services, folder, async () => {
      const { item, sha } = checkedCommit();
      await report(services, item, sha, folder, jobOutcome());
    });
  },

  control: (services) => control(services, readOccasion()),
};
