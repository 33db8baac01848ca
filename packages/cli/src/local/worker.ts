/** The entry point of a local run's process. */
import { runAgent, runShell } from '@open-autonomy/harness';
import { serveJob } from '@open-autonomy/substrate-local';

await serveJob({ harness: runAgent, shell: runShell });
