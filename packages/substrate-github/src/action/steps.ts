import { getInput, setOutput } from '@actions/core';
import { findAgent } from '@open-autonomy/core';
import { runAgent } from '@open-autonomy/harness';
import { admit, apply, control, report, type Services, verify, work } from '@open-autonomy/runtime';
import { admissionOf, checkedCommit, jobOutcome, occasionOf, triggerOf, writeAdmission } from './inputs.ts';
import { handoverFolder, workshop } from './services.ts';

export const STEPS: Record<string, (services: Services) => Promise<void>> = {
  async admit(services) {
    const name = getInput('agent');
    const params =
      findAgent(services.installation.profile, name)?.triggers.flatMap((trigger) => Object.entries(trigger.params)) ??
      [];
    const refInputs = params.filter(([, source]) => source === 'subject.ref').map(([input]) => input);
    const admitted = await admit(services, name, triggerOf(refInputs));
    setOutput('admitted', String(!!admitted));
    if (admitted) setOutput('admission', writeAdmission(admitted.admission));
    // It is not masked, because GitHub drops a masked output.
    if (admitted?.ticket) setOutput('ticket', admitted.ticket);
  },

  work(services) {
    const name = getInput('agent');
    const actsDirectly = services.installation.policy['gh-actions'].acts_directly.includes(name);
    return work(
      { ...services, ...workshop('work', actsDirectly), harness: runAgent },
      name,
      admissionOf(),
      getInput('ticket'),
    );
  },

  apply: (services) => apply(services, getInput('agent'), admissionOf(), handoverFolder('work'), jobOutcome()),

  verify(services) {
    const { item, sha } = checkedCommit();
    return verify({ ...services, ...workshop('checks', false) }, item, sha);
  },

  report(services) {
    const { item, sha } = checkedCommit();
    return report(services, item, sha, handoverFolder('checks'), jobOutcome());
  },

  control: (services) => control(services, occasionOf()),
};
