import type { Prover } from '../ports/prover.ts';
import type { Sandbox } from '../ports/sandbox.ts';
import type { WorkEnvironment } from '../ports/work-environment.ts';
import type { Services } from '../services.ts';

export type VerifyServices = Pick<Services, 'installation' | 'host' | 'repository' | 'log' | 'secrets' | 'say'> &
  WorkEnvironment & { prover: Prover };

/** `tip` is the default branch. `deadline` is the job's, by `performance.now()`. */
export type CheckServices = VerifyServices & { sandbox: Sandbox; tip: string; deadline: number };
