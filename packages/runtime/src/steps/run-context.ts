import type { Agent } from '@open-autonomy/core';
import type { ActiveRun, Situation } from '@open-autonomy/gates';
import type { Pass } from '../log/transaction.ts';
import type { HarnessTask } from '../ports/harness.ts';

export interface RunContext {
  pass: Pass;
  agent: Agent;
  run: ActiveRun;
  situation: Situation | undefined;
  model: HarnessTask['model'];
}
