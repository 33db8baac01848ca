/** Checks what a reviewer has claimed, once its model is done. */

import { type AgentResult, findFileKind, listSpellings } from '@open-autonomy/gates';
import { tryCounterExample } from '../checks/counter-examples.ts';
import { readText } from '../context/guidance.ts';
import { HEAD_COPY } from '../context/prompt.ts';
import type { WorkOutcome } from '../results/handover.ts';
import type { WorkServices } from '../services.ts';
import type { ScratchCopy } from './scratch-copy.ts';

/**
 * Which of these tests are written in the head's files of tests. Every Rust file is searched, since Rust keeps tests
 * beside the code.
 */
async function findTests({ workspace, installation }: WorkServices, head: string, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const paths = (await workspace.listFiles(head)).filter(
    (path) => findFileKind(installation.policy, path) === 'test' || path.endsWith('.rs'),
  );
  const texts = paths.map((path) => readText(workspace.folder, `${HEAD_COPY}/${path}`) ?? '');
  // Ignore short spellings, since the end of a file's name, such as `js`, is in any text.
  const isWritten = (spelling: string): boolean => spelling.length > 4 && texts.some((text) => text.includes(spelling));
  return names.filter((name) => paths.includes(name) || listSpellings(name).some(isWritten));
}

export async function checkReviewClaims(
  services: WorkServices,
  copy: ScratchCopy | undefined,
  head: string,
  { criteria = [], counter_example: example }: AgentResult,
): Promise<Pick<WorkOutcome, 'tried' | 'foundTests'>> {
  const { policy, checksMinutes } = services.installation;
  const foundTests = await findTests(
    services,
    head,
    criteria.flatMap(({ test }) => test ?? []),
  );
  if (!example || !copy) return { foundTests };
  const runner = { ...services, ...(await copy.open()), prover: await services.loadProver() };
  return {
    foundTests,
    tried: await tryCounterExample(runner, policy, head, example, Math.min(checksMinutes, TRIAL_MINUTES)),
  };
}

/** The most time for trying a counter-example. The job has little more than this beyond the agent's own time. */
const TRIAL_MINUTES = 10;
