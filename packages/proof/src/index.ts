import type { Prover } from '@open-autonomy/runtime';
import { prepareProof } from './prove.ts';
import { isFailingTest, readReport } from './suite/plan.ts';
import { prepareGateTrial } from './try-gate.ts';

export const prover: Prover = { readReport, isFailingTest, prepareProof, prepareGateTrial };
