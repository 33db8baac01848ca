import { findHarness, HARNESS_NAMES, type HarnessName, type ModelSettings } from '@open-autonomy/core';
import { findProvider, isCloud } from '@open-autonomy/providers';
import type { PolicyEdits } from '../compile/policy-edits.ts';

export type ChosenModel = Pick<ModelSettings, 'name' | 'price' | 'base_url'>;

/** Keeps the present harness if it can drive the model, and otherwise chooses that of the model's maker. */
export function chooseHarness(model: ChosenModel, present: HarnessName): HarnessName {
  const provider = findProvider(model);
  const inCloud = /claude/i.test(model.name) ? 'anthropic' : /gpt-(?!oss)/i.test(model.name) ? 'openai' : '';
  const maker = isCloud(provider) ? inCloud : provider;
  const fitting = HARNESS_NAMES.filter((name) => [maker, 'all'].includes(findHarness(name).offeredFor ?? 'none'));
  return fitting.find((harness) => harness === present) ?? fitting[0] ?? 'builtin';
}

export function toModelEdits(model: ChosenModel, present: HarnessName): PolicyEdits {
  return {
    'model.name': model.name,
    'model.harness': chooseHarness(model, present),
    'model.price': model.price,
    'model.base_url': model.base_url,
  };
}
