import {
  HOSTED_TOOL,
  type Inspection,
  MORE_OUTPUT,
  malformed,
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

const CAP_FIELDS = ['max_tokens', 'max_completion_tokens'];
const KNOWN = new Set([
  ...SHARED_FIELDS,
  ...CAP_FIELDS,
  ...['messages', 'n', 'modalities', 'functions', 'function_call', 'response_format', 'reasoning_effort', 'verbosity'],
  ...[
    'frequency_penalty',
    'presence_penalty',
    'repetition_penalty',
    'logit_bias',
    'logprobs',
    'seed',
    'stop',
    'top_k',
    'min_p',
    'usage',
  ],
]);
const REFUSED = new Map([
  ['audio', OTHER_RATE],
  ['prediction', MORE_OUTPUT],
  ['best_of', MORE_OUTPUT],
  ['web_search_options', HOSTED_TOOL],
  ['plugins', HOSTED_TOOL],
  ['models', OTHER_MODEL],
]);
const MAX_CHOICES = 128;

function inspectMessage(message: Json, path: string, inspection: Inspection): void {
  if (message.audio != null) throw unbounded(`${path}.audio`, OUTSIDE_INPUT);
  inspection.each(message.content, `${path}.content`, (part, partPath) => {
    if (part.type === 'text' || part.type === 'refusal') return;
    if (part.type === 'image_url')
      inlineImage(isJson(part.image_url) ? part.image_url.url : part.image_url, `${partPath}.image_url`, inspection);
    else if (part.type === 'file') inlineFile(part.file, `${partPath}.file`, inspection);
    else if (part.type === 'input_audio') throw unbounded(`${partPath}.input_audio`, OTHER_RATE);
    else inspection.unknown(`${partPath} of type`, part.type);
  });
}

class ChatMeter implements Meter {
  complete = false;
  #latest: Usage | undefined;
  readonly #request: { hidesUsage: boolean; hourCache: boolean };

  constructor(request: { hidesUsage: boolean; hourCache: boolean }) {
    this.#request = request;
  }

  get usage(): Usage | undefined {
    return this.#latest;
  }

  event(data: string): boolean {
    if (data === '[DONE]') this.complete = this.#latest !== undefined;
    const chunk = /"usage":\s*\{/.test(data) ? parseJson(data) : undefined;
    if (!chunk || !this.#take(chunk)) return true;
    // Some hosts put a running count in every chunk. One that has no choices is the last.
    const isOnlyUsage = !Array.isArray(chunk.choices) || chunk.choices.length === 0;
    this.complete = isOnlyUsage;
    return !(isOnlyUsage && this.#request.hidesUsage);
  }

  reply(body: Json): void {
    this.complete = this.#take(body);
  }

  #take({ usage }: Json): boolean {
    const taken = readUsage(usage, 'prompt_tokens', 'completion_tokens', this.#request.hourCache);
    this.#latest = taken ?? this.#latest;
    return taken !== undefined;
  }
}

export const chat: Wire = {
  name: 'chat',
  path: '/chat/completions',
  passedHeaders: ['user-agent'],

  inspect(body, inspection) {
    inspection.fields(body, KNOWN, REFUSED);
    requireListedTier(body);
    const modalities = [body.modalities ?? []].flat();
    if (modalities.some((modality) => modality !== 'text')) throw unbounded('modalities other than text', OTHER_RATE);
    inspection.each(body.tools, 'tools', ({ type }, path) => {
      if (type !== 'function' && type !== 'custom') inspection.unknown(`${path} of type`, type);
    });
    inspection.each(body.messages, 'messages', (message, path) => inspectMessage(message, path, inspection));

    const choices = readPositive(body, 'n') ?? 1;
    if (choices > MAX_CHOICES) throw malformed('n', `at most ${MAX_CHOICES}`);
    const caps = CAP_FIELDS.flatMap((field) => readPositive(body, field) ?? []);
    const asksForUsage = isJson(body.stream_options) && body.stream_options.include_usage === true;
    return {
      outputTokens: caps.length > 0 ? Math.min(...caps) : undefined,
      choices,
      leastOutputTokens: 1,
      hidesUsage: body.stream === true && !asksForUsage,
    };
  },

  bounds(body, outputTokens, route) {
    const options = isJson(body.stream_options) ? body.stream_options : {};
    return {
      max_tokens: undefined,
      max_completion_tokens: undefined,
      [route.provider.chatCapField]: outputTokens,
      ...tierBound(body, route),
      ...(body.stream === true && { stream_options: { ...options, include_usage: true } }),
    };
  },

  meter: (request) => new ChatMeter(request),
  errorBody,
};
