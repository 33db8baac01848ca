import {
  type Layout,
  type PlannedFile,
  REGISTRY_PREFIX,
  VARIABLE_PREFIX,
  valueAt,
  yamlFile,
} from '@open-autonomy/core';
import { PINS } from './pins.ts';
import { expression, type Workflow } from './workflow.ts';

const HOW_TO_CHANGE = 'To change it, edit the profile or .open-autonomy/policy.yml, and compile again.';
const TAGS = new Map<unknown, string>(Object.values(PINS).map(({ uses, tag }) => [uses, tag]));
const WHY_VARIABLES =
  "The repository's variables that the runtime reads. No other reaches it, and one that is not set is empty.";

/**
 * Excuses a key outside the environment. The job that runs a model must not enter it, since it could then be given the
 * other secrets.
 */
const KEY_REMARK = 'zizmor: ignore[secrets-outside-env]';

/** Excuses an unpinned image, since a service's image is named as the repository's own CI names it. */
const IMAGE_REMARK = 'zizmor: ignore[unpinned-images]';

export function serialise(path: string, { jobs, variables = [], ...head }: Workflow): PlannedFile {
  const env = Object.fromEntries(variables.map((name) => [VARIABLE_PREFIX + name, expression(`vars.${name}`)]));
  const workflow = {
    ...head,
    permissions: {},
    ...(variables.length > 0 && { env }),
    jobs: Object.fromEntries(Object.entries(jobs).map(([id, { why: _, ...job }]) => [id, job])),
  };
  const above: Layout['above'] = [
    { path: ['on'], isSpaced: true },
    { path: ['permissions'], isSpaced: true, comment: 'No job has a scope but those that it names.' },
    ...(variables.length > 0 ? [{ path: ['env'], isSpaced: true, comment: WHY_VARIABLES }] : []),
    { path: ['jobs'], isSpaced: true },
    ...Object.entries(jobs).flatMap(([id, { why }], at) => [
      { path: ['jobs', id], isSpaced: at > 0 },
      { path: ['jobs', id, 'permissions'], comment: why },
    ]),
  ];
  const keys = Object.values(jobs).flatMap(({ steps }) =>
    steps.flatMap((step) => [
      ...[valueAt(step, ['with', 'model_key']) ?? []].flat(),
      ...Object.entries(step.env ?? {}).flatMap(([name, value]) => (name.startsWith(REGISTRY_PREFIX) ? value : [])),
    ]),
  );
  const images = Object.values(jobs).flatMap(({ services = {} }) => Object.values(services).map(({ image }) => image));
  const remarks = new Map([
    ...TAGS,
    ...keys.map((key) => [key, KEY_REMARK] as const),
    ...images.map((image) => [image, IMAGE_REMARK] as const),
  ]);
  return yamlFile(path, HOW_TO_CHANGE, workflow, { remarks, above });
}
