import { quoted } from '../refusal.ts';
import {
  HOSTED_TOOL,
  type Inspection,
  MORE_OUTPUT,
  malformed,
  OTHER_MODEL,
  OTHER_RATE,
  OUTSIDE_INPUT,
  readPositive,
  requireOneOf,
  unbounded,
} from './inspection.ts';
import { isJson, type Json } from './json.ts';
import { MessagesMeter, US_ONLY } from './messages-meter.ts';
import type { Wire } from './wire.ts';

const COUNTED = [
  'model',
  'messages',
  'system',
  'tools',
  'tool_choice',
  'thinking',
  'output_config',
  'output_format',
  'context_management',
  'cache_control',
];
const KNOWN = new Set([
  ...COUNTED,
  ...['max_tokens', 'metadata', 'stop_sequences', 'stream', 'temperature', 'top_k', 'top_p'],
  ...['service_tier', 'speed', 'inference_geo', 'diagnostics', 'server_timeout_minutes'],
]);
const REFUSED = new Map([
  ['container', OUTSIDE_INPUT],
  ['thread', OUTSIDE_INPUT],
  ['resumption', OUTSIDE_INPUT],
  ['compaction', MORE_OUTPUT],
  ['fallbacks', OTHER_MODEL],
  ['fallback_credit_token', OTHER_MODEL],
  ['models', OTHER_MODEL],
  ['mcp_servers', HOSTED_TOOL],
]);
const PLAIN_BLOCKS = new Set<unknown>([
  'text',
  'thinking',
  'redacted_thinking',
  'tool_use',
  'tool_removal',
  'compaction',
]);
const CLIENT_TOOL = /^(bash|text_editor|computer|memory)_\d+$/;
const HOSTED = /^(web_search|web_fetch|code_execution|tool_search_tool|mcp_toolset|advisor)/;

// Upper bounds, in tokens, for what the provider adds to the text that it is sent.
const TOOLS_PREAMBLE = 1000;
const BUILT_IN_TOOL = 5000;
const IMAGE = 10_000;
const LEAST_THINKING = 1024;

class MessagesWalk {
  readonly #inspection: Inspection;
  readonly #tools: Json[] = [];
  readonly #references: unknown[] = [];

  constructor(inspection: Inspection) {
    this.#inspection = inspection;
  }

  request(body: Json): void {
    const inspection = this.#inspection;
    inspection.cacheControl(body);
    inspection.each(body.tools, 'tools', this.#tool);
    inspection.each(body.system, 'system', this.#block);
    inspection.each(body.messages, 'messages', (message, path) =>
      inspection.each(message.content, `${path}.content`, this.#block),
    );
    if (this.#tools.length > 0) inspection.extraTokens += TOOLS_PREAMBLE;
    if (this.#references.length === 0) return;

    // Each reference to a tool is replaced by the tool's whole definition.
    const sizes = new Map<unknown, number>();
    for (const tool of this.#tools) {
      const size = Buffer.byteLength(JSON.stringify(tool)) + ((tool.type ?? 'custom') === 'custom' ? 0 : BUILT_IN_TOOL);
      sizes.set(tool.name, Math.max(size, sizes.get(tool.name) ?? 0));
    }
    // Count an unknown name as the largest tool, since it may be another spelling of any of them.
    const largest = [...sizes.values()].reduce((most, size) => Math.max(most, size), 0);
    for (const name of this.#references) inspection.extraTokens += sizes.get(name) ?? largest;
  }

  readonly #tool = (tool: Json, path: string): void => {
    this.#tools.push(tool);
    const type = tool.type ?? 'custom';
    if (type === 'custom') return;
    if (typeof type !== 'string') throw malformed(`${path}.type`, 'text');
    if (HOSTED.test(type)) throw unbounded(`${path} (${quoted(type)})`, HOSTED_TOOL);
    if (!CLIENT_TOOL.test(type)) this.#inspection.unknown(`${path} of type`, type);
    this.#inspection.extraTokens += BUILT_IN_TOOL;
  };

  readonly #block = (block: Json, path: string): void => {
    const { type } = block;
    if (PLAIN_BLOCKS.has(type)) return;
    if (type === 'tool_result' || type === 'search_result')
      this.#inspection.each(block.content, `${path}.content`, this.#block);
    else if (type === 'image' || type === 'document') this.#source(type, block.source, `${path}.source`);
    else if (type === 'tool_reference') this.#references.push(block.tool_name);
    else if (type === 'tool_addition') this.#addedTool(block.tool, `${path}.tool`);
    else if (type === 'container_upload') throw unbounded(`${path} (container_upload)`, OUTSIDE_INPUT);
    else this.#inspection.unknown(`${path} of type`, type);
  };

  #addedTool(tool: unknown, path: string): void {
    if (!isJson(tool)) throw malformed(path, 'an object');
    if (tool.type === 'tool_reference') this.#references.push(tool.name);
    else if (tool.type === 'tool_definition')
      this.#inspection.each([tool.definition], `${path}.definition`, this.#tool);
    else this.#inspection.unknown(`${path} of type`, tool.type);
  }

  #source(kind: 'image' | 'document', source: unknown, path: string): void {
    if (!isJson(source)) throw malformed(path, 'an object');
    if (source.type === 'text') return;
    if (source.type === 'content') this.#inspection.each(source.content, `${path}.content`, this.#block);
    else if (source.type !== 'base64') throw unbounded(`${path} (a ${kind} by ${quoted(source.type)})`, OUTSIDE_INPUT);
    else if (kind === 'document') this.#inspection.document = path;
    else this.#inspection.image(typeof source.data === 'string' ? source.data : '', IMAGE);
  }
}

function thinkingBudget({ thinking }: Json): number | undefined {
  return isJson(thinking) && typeof thinking.budget_tokens === 'number' ? thinking.budget_tokens : undefined;
}

const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  504: 'timeout_error',
};

export const messages = {
  name: 'messages',
  path: '/messages',
  passedHeaders: ['anthropic-version', 'anthropic-beta', 'user-agent'],
  counting: { path: '/messages/count_tokens', fields: COUNTED },

  inspect(body, inspection) {
    inspection.fields(body, KNOWN, REFUSED);
    requireOneOf(body, 'speed', ['standard'], OTHER_RATE);
    requireOneOf(body, 'inference_geo', ['global'], OTHER_RATE);
    requireOneOf(body, 'service_tier', ['auto', 'standard_only'], OTHER_RATE);
    const edits = isJson(body.context_management) ? body.context_management.edits : undefined;
    inspection.each(edits, 'context_management.edits', ({ type }, path) => {
      if (typeof type === 'string' && type.startsWith('compact')) throw unbounded(`${path} (compaction)`, MORE_OUTPUT);
      if (typeof type !== 'string' || !type.startsWith('clear_')) inspection.unknown(`${path} of type`, type);
    });
    new MessagesWalk(inspection).request(body);
    const leastOutputTokens = thinkingBudget(body) === undefined ? 1 : 2 * LEAST_THINKING;
    return {
      outputTokens: readPositive(body, 'max_tokens'),
      choices: 1,
      leastOutputTokens,
      hidesUsage: false,
      surcharge: body.inference_geo === 'global' ? 1 : US_ONLY,
    };
  },

  bounds(body, outputTokens) {
    // The provider rejects a thinking budget that is not below the output cap.
    if (outputTokens === body.max_tokens || (thinkingBudget(body) ?? 0) < outputTokens)
      return { max_tokens: outputTokens };
    const budget_tokens = Math.max(LEAST_THINKING, Math.floor(outputTokens / 2));
    return { max_tokens: outputTokens, thinking: { ...(body.thinking as Json), budget_tokens } };
  },

  meter: ({ hourCache }) => new MessagesMeter(hourCache),

  errorBody: ({ status, code, message }) => ({
    type: 'error',
    error: { type: ERROR_TYPES[status] ?? 'api_error', code, message },
  }),
} satisfies Wire;
