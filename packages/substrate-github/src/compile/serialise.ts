import { generatedHeading, toYaml } from '@open-autonomy/core';
import { PINS } from './pins.ts';
import type { Workflow } from './workflow.ts';

const HEADING = generatedHeading('To change it, edit the profile or .open-autonomy/policy.yml, and compile again.');
const TAGS = new Map<unknown, string>(Object.values(PINS).map(({ uses, tag }) => [uses, tag]));

export function serialise({ jobs, ...head }: Workflow): string {
  return HEADING + toYaml({ ...head, permissions: {}, jobs }, TAGS);
}
