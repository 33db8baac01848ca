/** The entry point of a local run's process. */
import { goalSteps } from '@open-autonomy/goals';
import { openSandbox, runAgent } from '@open-autonomy/harness';
import { serveJob } from '@open-autonomy/substrate-local';

await serveJob({
  harness: runAgent,
  openSandbox,
  goals: goalSteps,
  loadProver: async () => (await import('@open-autonomy/proof')).prover,
});
