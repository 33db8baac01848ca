import { TEMPLATES } from '../generated/templates.ts';
import type { Policy } from '../policy/policy.ts';
import { templateRenderer } from '../templates.ts';

export function policySeed(policy: Policy): string {
  return String(templateRenderer(TEMPLATES, { json: JSON.stringify })('policy', policy));
}
