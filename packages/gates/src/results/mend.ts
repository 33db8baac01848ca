import { type Agent, isMapping } from '@open-autonomy/core';
import { clip } from '../text/format.ts';
import { resultForm } from './result.ts';

interface Form {
  type?: string;
  enum?: string[];
  const?: string;
  maxLength?: number;
  maxItems?: number;
  items?: Form;
  oneOf?: Form[];
  properties?: Record<string, Form>;
  required?: string[];
}

function isBlank(value: unknown): boolean {
  return value === null || (typeof value === 'string' && value.trim() === '');
}

function mendText(text: string, form: Form): unknown {
  if (form.type === 'integer') return /^#?\d{1,9}$/.test(text) ? Number(text.replace('#', '')) : text;
  const word = text.trim().toLowerCase().replace(/[ -]/g, '_');
  if (form.enum?.includes(word) || form.const === word) return word;
  return form.maxLength ? clip(text, form.maxLength) : text;
}

function mend(value: unknown, form: Form): unknown {
  if (typeof value === 'string') return mendText(value, form);
  const { items, properties, oneOf, required = [] } = form;
  if (Array.isArray(value) && items) {
    // Effects are never cut, since what is left of them may not be what was meant.
    const kept = value.filter((item) => !isBlank(item)).slice(0, items.oneOf ? undefined : form.maxItems);
    return kept.map((item) => mend(item, items));
  }
  if (!isMapping(value)) return value;
  const variant = oneOf?.find((one) => one.properties?.type?.const === mend(value.type, one.properties?.type ?? {}));
  if (variant || !properties) return variant ? mend(value, variant) : value;
  const fields = Object.entries(value).filter(([key, field]) => required.includes(key) || !isBlank(field));
  return Object.fromEntries(
    fields.map(([key, field]) => [
      key,
      key !== 'data' && Object.hasOwn(properties, key) ? mend(field, properties[key] ?? {}) : field,
    ]),
  );
}

/** Repairs slips of wording and length. What a result asks for, and the profile's own `data`, stay as they are. */
export function mendResult(agent: Agent, result: unknown): unknown {
  const summarised =
    isMapping(result) && isBlank(result.summary) ? { ...result, summary: 'No summary was given.' } : result;
  return mend(summarised, resultForm(agent) as Form);
}
