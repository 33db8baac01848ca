import { findAgent } from '@open-autonomy/core';
import type { GitHubRepository } from '@open-autonomy/host-github';
import { admit, apply, control, report, type StepServices } from '@open-autonomy/runtime';
import { checkedCommit, jobOutcome, readAdmission, readOccasion, readTrigger, writeAdmission } from './inputs.ts';
import { explainUnstartedWork, recordResult } from './recording.ts';
import { handoverFolder } from './services.ts';
import type { Toolkit } from './toolkit.ts';

export const STEPS: Record<string, (kit: Toolkit, services: StepServices, github: GitHubRepository) => Promise<void>> =
  {
    async admit(kit, services) {
      const name = kit.getInput('agent');
      const params =
        findAgent(services.installation.profile, name)?.triggers.flatMap((trigger) => Object.entries(trigger.params)) ??
        [];
      const refInputs = params.filter(([, source]) => source === 'subject.ref').map(([input]) => input);
      const admitted = await admit(services, name, readTrigger(kit, refInputs));
      kit.setOutput('admitted', String(!!admitted));
      if (admitted) kit.setOutput('admission', writeAdmission(admitted.admission));
      if (admitted?.ticket) kit.setOutput('ticket', admitted.ticket);
    },

    // A job that may write loads neither the sandbox nor a harness.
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

    control: (kit, services) => control(services, readOccasion(kit)),
  };
