import { quoted } from '../refusal.ts';
import {
  HOSTED_TOOL,
  type Inspection,
  MORE_OUTPUT,
  OTHER_MODEL,
  OTHER_RATE,
  OUTSIDE_INPUT,
  readPositive,
  unbounded,
} from './inspection.ts';
import { isJson, type Json } from './json.ts';
import {
  errorBody,
  inlineFile,
  inlineImage,
  readUsage,
  requireListedTier,
  SHARED_FIELDS,
  tierBound,
} from './openai.ts';
import { type Meter, parseJson, type Usage, type Wire } from './wire.ts';

const COUNTED = [
  'model',
  'input',
  'instructions',
  'tools',
  'tool_choice',
  'parallel_tool_calls',
  'reasoning',
  'text',
  'truncation',
];
const KNOWN = new Set([
  ...SHARED_FIELDS,
  ...COUNTED,
  'max_output_tokens',
  'max_tool_calls',
  'include',
  'client_metadata',
]);
const REFUSED = new Map([
  ['previous_response_id', OUTSIDE_INPUT],
  ['conversation', OUTSIDE_INPUT],
  ['prompt', OUTSIDE_INPUT],
  ['context_management', MORE_OUTPUT],
  ['background', 'goes on costing after the reply. Leave it out'],
  ['plugins', HOSTED_TOOL],
  ['models', OTHER_MODEL],
]);

const HOSTED =
  /^(web_search|file_search|code_interpreter|image_generation|mcp|shell|tool_search|programmatic_tool_calling)/;
const TEXT_PARTS = new Set<unknown>([
  'input_text',
  'output_text',
  'text',
  'refusal',
  'summary_text',
  'reasoning_text',
  'encrypted_content',
]);
const ITEMS_WITH_CONTENT = new Set<unknown>(['message', 'agent_message']);
const TOOL_OUTPUTS = new Set<unknown>(['function_call_output', 'custom_tool_call_output']);
const ITEMS_WITH_TOOLS = new Set<unknown>(['additional_tools', 'tool_search_output']);
const PLAIN_ITEMS = new Set<unknown>([
  ...['function_call', 'custom_tool_call', 'tool_search_call', 'local_shell_call', 'local_shell_call_output'],
  ...['shell_call', 'shell_call_output', 'apply_patch_call', 'apply_patch_call_output'],
]);

/** An upper bound, in tokens, for the instructions that come with a tool of the provider's own design. */
const BUILT_IN_TOOL = 5000;
const LEAST_OUTPUT = 16;

function runsAtClient({ type, execution, environment }: Json): boolean {
  if (type === 'tool_search') return execution === 'client';
  if (type === 'shell') return isJson(environment) && environment.type === 'local';
  return type === 'local_shell' || type === 'apply_patch';
}

function inspectTools(tools: unknown, listPath: string, inspection: Inspection): void {
  inspection.each(tools, listPath, (tool, path) => {
    const { type } = tool;
    if (type === 'function' || type === 'custom') return;
    if (type === 'namespace') inspectTools(tool.tools, `${path}.tools`, inspection);
    else if (runsAtClient(tool)) inspection.extraTokens += BUILT_IN_TOOL;
    else if (typeof type === 'string' && HOSTED.test(type)) throw unbounded(`${path} (${quoted(type)})`, HOSTED_TOOL);
    else inspection.unknown(`${path} of type`, type);
  });
}

function inspectParts(parts: unknown, listPath: string, inspection: Inspection): void {
  inspection.each(parts, listPath, (part, path) => {
    if (TEXT_PARTS.has(part.type)) return;
    if (part.type === 'input_image')
      inlineImage(part.file_id == null ? part.image_url : undefined, `${path}.image_url`, inspection);
    else if (part.type === 'input_file') inlineFile(part, path, inspection);
    else if (part.type === 'input_audio') throw unbounded(`${path}.input_audio`, OTHER_RATE);
    else inspection.unknown(`${path} of type`, part.type);
  });
}

function inspectItem(item: Json, path: string, inspection: Inspection): void {
  const type = item.type ?? (item.role === undefined ? 'item_reference' : 'message');
  if (PLAIN_ITEMS.has(type)) return;
  if (ITEMS_WITH_CONTENT.has(type)) inspectParts(item.content, `${path}.content`, inspection);
  else if (TOOL_OUTPUTS.has(type)) inspectParts(item.output, `${path}.output`, inspection);
  else if (ITEMS_WITH_TOOLS.has(type)) inspectTools(item.tools, `${path}.tools`, inspection);
  else if (type === 'item_reference') throw unbounded(`${path} (item_reference)`, OUTSIDE_INPUT);
  else if (type === 'compaction_trigger') throw unbounded(`${path} (compaction_trigger)`, MORE_OUTPUT);
  else if (type !== 'reasoning' && type !== 'compaction') inspection.unknown(`${path} of type`, type);
  else if (item.id != null && !item.encrypted_content && item.content == null) {
    // With an id alone, the provider loads what it stored.
    throw unbounded(`${path} (${type} without its encrypted_content)`, OUTSIDE_INPUT);
  }
}

class ResponsesMeter implements Meter {
  usage: Usage | undefined;
  readonly #hourCache: boolean;

  constructor(hourCache: boolean) {
    this.#hourCache = hourCache;
  }

  get complete(): boolean {
    return this.usage !== undefined;
  }

  event(data: string): boolean {
    const event = /"response\.(completed|incomplete|failed)"/.test(data) ? parseJson(data) : undefined;
    const isLast =
      event?.type === 'response.completed' ||
      event?.type === 'response.incomplete' ||
      event?.type === 'response.failed';
    if (isLast && isJson(event.response)) this.reply(event.response);
    return true;
  }

  reply(body: Json): void {
    this.usage = readUsage(body.usage, 'input_tokens', 'output_tokens', this.#hourCache);
  }
}

export const responses: Wire = {
  name: 'responses',
  path: '/responses',
  // Codex shapes its request for the mode that the first of these headers names.
  passedHeaders: ['x-openai-internal-codex-responses-lite', 'originator', 'session-id', 'user-agent'],
  counting: { path: '/responses/input_tokens', fields: COUNTED },

  inspect(body, inspection) {
    inspection.fields(body, KNOWN, REFUSED);
    requireListedTier(body);
    if (isJson(body.reasoning) && (body.reasoning.mode ?? 'standard') !== 'standard')
      throw unbounded('reasoning.mode', MORE_OUTPUT);
    inspectTools(body.tools, 'tools', inspection);
    for (const field of ['input', 'instructions']) {
      inspection.each(body[field], field, (item, path) => inspectItem(item, path, inspection));
    }
    return {
      outputTokens: readPositive(body, 'max_output_tokens'),
      choices: 1,
      leastOutputTokens: LEAST_OUTPUT,
      hidesUsage: false,
    };
  },

  bounds: (body, outputTokens, route) => ({ max_output_tokens: outputTokens, ...tierBound(body, route) }),
  meter: ({ hourCache }) => new ResponsesMeter(hourCache),
  errorBody,
};
