import type { Route } from '../models/catalog.ts';
import type { Refusal } from '../refusal.ts';
import { type Inspection, OTHER_RATE, OUTSIDE_INPUT, requireOneOf, unbounded } from './inspection.ts';
import { isJson, type Json } from './json.ts';
import { isCount, reportedCost, toCount, type Usage } from './wire.ts';

// What Chat Completions and Responses have in common.

export const SHARED_FIELDS = [
  ...['model', 'stream', 'stream_options', 'temperature', 'top_p', 'top_logprobs', 'metadata', 'store', 'user'],
  ...['tools', 'tool_choice', 'parallel_tool_calls', 'reasoning', 'service_tier', 'safety_identifier', 'moderation'],
  ...['prompt_cache_key', 'prompt_cache_options', 'prompt_cache_retention'],
];

/** The dearest image is gpt-4o-mini's, which is billed as 48,169 tokens. */
const IMAGE = 50_000;

export function requireListedTier(body: Json): void {
  requireOneOf(body, 'service_tier', ['auto', 'default', 'flex'], OTHER_RATE);
}

export function tierBound(body: Json, { provider }: Route): Json {
  return provider.listedTier && (body.service_tier ?? 'auto') === 'auto' ? { service_tier: provider.listedTier } : {};
}

export function inlineImage(url: unknown, path: string, inspection: Inspection): void {
  if (typeof url !== 'string' || !url.startsWith('data:image/'))
    throw unbounded(`${path} (an image by URL or id)`, OUTSIDE_INPUT);
  inspection.image(url, IMAGE);
}

export function inlineFile(file: unknown, path: string, inspection: Inspection): void {
  const { file_data, file_id, file_url } = isJson(file) ? file : ({} as Json);
  // OpenRouter takes a URL in `file_data` too.
  if (file_id != null || file_url != null || typeof file_data !== 'string' || /^\s*https?:/i.test(file_data)) {
    throw unbounded(`${path} (a file by URL or id)`, OUTSIDE_INPUT);
  }
  inspection.document = path;
}

/** Reads an OpenAI usage, whose totals include the cached, cache-write and reasoning tokens. */
export function readUsage(
  usage: unknown,
  inputName: string,
  outputName: string,
  hourCache: boolean,
): Usage | undefined {
  if (!isJson(usage)) return undefined;
  const [input, output, details] = [usage[inputName], usage[outputName], usage[`${inputName}_details`]];
  if (!isCount(input) || !isCount(output)) return undefined;
  const cacheRead = Math.min(input, isJson(details) ? toCount(details.cached_tokens) : 0);
  const written = Math.min(input - cacheRead, isJson(details) ? toCount(details.cache_write_tokens) : 0);
  const tokens = {
    input: input - cacheRead - written,
    // Some compatible hosts count reasoning in the grand total alone.
    output: Math.max(output, toCount(usage.total_tokens) - input),
    cacheRead,
    cacheWrite: hourCache ? 0 : written,
    cacheWriteHour: hourCache ? written : 0,
  };
  return { tokens, reportedUsd: reportedCost(usage) };
}

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  402: 'insufficient_quota',
  429: 'rate_limit_error',
};

export function errorBody({ status, code, message }: Refusal): Json {
  const type = ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'server_error');
  return { error: { message, type, param: null, code } };
}
