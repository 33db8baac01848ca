import type { TSchema } from '@open-autonomy/core';
import { INDEX } from './log/layout.ts';
import { CHECKS_OUTCOME, SPEND, TRIED } from './results/handover.ts';
/** The schemas of what jobs hand to each other, whose validators are made at build time. */
export const JOB_SCHEMAS: TSchema[] = [INDEX, SPEND, TRIED, CHECKS_OUTCOME];
