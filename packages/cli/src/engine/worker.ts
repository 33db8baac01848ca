/** The entry point of a local run's process. */
import { goalSteps } from '@open-autonomy/goals';
import { runAgent, runShell } from '@open-autonomy/harness';
import { serveJob } from '@open-autonomy/substrate-local';

await serveJob({ harness: runAgent, shell: runShell, goals: goalSteps });
