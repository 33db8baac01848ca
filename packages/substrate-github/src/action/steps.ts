import { findAgent } from '@open-autonomy/core';
import { runAgent } from '@open-autonomy/harness';
import { admit, apply, control, report, type Services, verify, work } from '@open-autonomy/runtime';
import { checkedCommit, jobOutcome, readAdmission, readOccasion, readTrigger, writeAdmission } from './inputs.ts';
import { getInput, setOutput } from './runner.ts';
import { handoverFolder, setGitFolderAside, workEnvironment } from './services.ts';

export const STEPS: Record<string, (services: Services) => Promise<void>> = {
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

  apply: (services) => apply(services, getInput('agent'), readAdmission(), handoverFolder('work'), jobOutcome()),

  verify(services) {
    const { item, sha } = checkedCommit();
    return verify({ ...services, ...workEnvironment('checks', false) }, item, sha).finally(setGitFolderAside);
  },

  report(services) {
    const { item, sha } = checkedCommit();
    return report(services, item, sha, handoverFolder('checks'), jobOutcome());
  },

  control: (services) => control(services, readOccasion()),
};
