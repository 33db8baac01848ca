import { startGuard } from '@open-autonomy/agent-model-proxy/guard';
import { listModels, UserError } from '@open-autonomy/core';
import { TRIAL_TERMS, tryModel } from '@open-autonomy/harness';
import type { StepServices } from '@open-autonomy/runtime';
import { variables } from './inputs.ts';
import { jobIdentity } from './services.ts';
import type { Toolkit } from './toolkit.ts';

/** Shows `provision` that a job's identity opens each model. */
export async function tryModels(kit: Toolkit, { installation, secrets, say }: StepServices): Promise<void> {
  for (const model of listModels(installation)) {
    const guard = await startGuard({ model, ...TRIAL_TERMS }, variables(kit), { identity: jobIdentity(kit, secrets) });
    const objection = await tryModel(model, guard).finally(guard.close);
    if (objection) throw new UserError(`${model.name} did not answer. ${objection}`);
    say(`${model.name} answered.`);
  }
}
