import { findAgent } from '@open-autonomy/core';
import type { GitHubRepository } from '@open-autonomy/host-github';
import { admit, apply, control, report, resumeWork, type StepServices } from '@open-autonomy/runtime';
import {
  checkedCommit,
  dispatchInputs,
  jobOutcome,
  readAdmission,
  readOccasion,
  readTrigger,
  writeAdmission,
} from './inputs.ts';
import { PATIENCE_MS, waitForRequests, watchingLimit } from './limit.ts';
import { explainUnstartedWork, recordResult } from './recording.ts';
import { handoverFolder } from './services.ts';
import type { Toolkit } from './toolkit.ts';

async function admitStep(kit: Toolkit, services: StepServices): Promise<void> {
  const name = kit.getInput('agent');
  const params =
    findAgent(services.installation.profile, name)?.triggers.flatMap((trigger) => Object.entries(trigger.params)) ?? [];
  const refInputs = params.filter(([, source]) => source === 'subject.ref').map(([input]) => input);
  const admitted = await admit(services, name, readTrigger(kit, refInputs));
  kit.setOutput('admitted', String(!!admitted));
  if (admitted) kit.setOutput('admission', writeAdmission(admitted.admission));
  if (admitted?.ticket) kit.setOutput('ticket', admitted.ticket);
}

export const STEPS: Record<string, (kit: Toolkit, services: StepServices, github: GitHubRepository) => Promise<void>> =
  {
    admit: (kit, services, github) => watchingLimit(kit, github, () => admitStep(kit, services)),

    // These steps are imported on demand, so that a job that may write loads neither the sandbox nor a harness.
    work: async (kit, services) => (await import('./untrusted-steps.ts')).workStep(kit, services),
    verify: async (kit, services) => (await import('./untrusted-steps.ts')).verifyStep(kit, services),

    'try-models': async (kit, services) => (await import('./try-models.ts')).tryModels(kit, services),

    apply(kit, services, github) {
      const folder = handoverFolder(kit, 'work');
      explainUnstartedWork(kit, folder);
      return recordResult(kit, github, services, folder, () =>
        apply(services, kit.getInput('agent'), readAdmission(kit), folder, jobOutcome(kit)),
      );
    },

    report(kit, services, github) {
      const folder = handoverFolder(kit, 'checks');
      return recordResult(kit, github, services, folder, async () => {
        const { item, sha } = checkedCommit(kit);
        await report(services, item, sha, folder, jobOutcome(kit));
      });
    },

    async control(kit, services, github) {
      const occasion = readOccasion(kit);
      if (occasion === 'sweep' && 'follow' in dispatchInputs(kit)) kit.setOutput('limited', 'true');
      else await watchingLimit(kit, github, () => control(services, occasion));
    },

    async resume(_, services, github) {
      services.say("This job waits for GitHub's limit on requests to lift.");
      await waitForRequests(github, performance.now() + PATIENCE_MS, 0.5);
      await resumeWork(services);
    },
  };
