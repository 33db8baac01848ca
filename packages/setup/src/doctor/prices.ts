import { estimateUsd } from '@open-autonomy/agent-model-proxy/estimate';
import type { ModelSettings } from '@open-autonomy/core';
import { failed, passed, type SetupFinding } from './finding.ts';

export function checkPrice(model: ModelSettings, fix: string): SetupFinding {
  const check = `model ${model.name}`;
  return estimateUsd(model, {}) === undefined
    ? failed(check, `${model.name} has no known price, so its cost cannot be capped.`, fix)
    : passed(check, 'Its price is known.');
}
