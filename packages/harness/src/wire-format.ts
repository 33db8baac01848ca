import type { ModelSettings } from '@open-autonomy/core';

import { findProvider, isCloud } from '@open-autonomy/providers';

/** The models that need the Responses API, since they refuse tools on Chat Completions while they reason. */
const NEEDS_RESPONSES = /^gpt-(?:5\.[6-9]|[6-9])/;

export function chooseWireFormat(model: ModelSettings): 'anthropic' | 'responses' | 'completions' {
  const { api, base_url } = model;
  // Strip what a cloud puts before the model's name: its own name, and on Bedrock the maker's too.
  const name = isCloud(findProvider(model)) ? model.name.replace(/^.*?(?=claude|gpt-)/i, '') : model.name;
  if (api === 'auto' ? /^claude/i.test(name) && !base_url : api === 'anthropic') return 'anthropic';
  return NEEDS_RESPONSES.test(name) ? 'responses' : 'completions';
}
