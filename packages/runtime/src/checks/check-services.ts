import type { Sandbox, Shell } from '../ports/sandbox.ts';
import type { WorkEnvironment } from '../ports/work-environment.ts';
import type { Services } from '../services.ts';

export type VerifyServices = Pick<Services, 'installation' | 'host' | 'repository' | 'log' | 'secrets' | 'say'> &
  WorkEnvironment;

/** `tip` is the default branch. */
export type CheckServices = VerifyServices & { shell: Shell; sandbox: Sandbox; tip: string };
