import type { ModelSettings } from '@open-autonomy/core';

/** These refuse tools on Chat Completions while they reason. */
const NEEDS_RESPONSES = /^gpt-(?:5\.[6-9]|[6-9])/;

export function chooseWireFormat({ name, api, base_url }: ModelSettings): 'anthropic' | 'responses' | 'completions' {
  if (api === 'auto' ? /^claude/i.test(name) && !base_url : api === 'anthropic') return 'anthropic';
  return NEEDS_RESPONSES.test(name) ? 'responses' : 'completions';
}
