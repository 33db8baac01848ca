import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModel, streamText } from 'ai';
import type { ModelFetch } from '../model-calls/model-fetch.ts';
import type { ModelAccess } from '../run.ts';
import { chooseWireFormat } from '../wire-format.ts';

export interface Connection {
  model: LanguageModel;
  providerOptions: NonNullable<Parameters<typeof streamText>[0]['providerOptions']>;
}

export function connectModel(model: ModelAccess, modelFetch: ModelFetch): Connection {
  const { name, baseUrl, token } = model;
  const format = chooseWireFormat(model);
  const settings = {
    baseURL: `${baseUrl}/v1`,
    apiKey: token,
    fetch: (url: string | URL | Request, init: RequestInit = {}) => modelFetch(String(url), init),
  };
  if (format === 'anthropic')
    return {
      model: createAnthropic(settings)(name),
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
    };
  // The proxy cannot bound the cost of what a provider has stored, so reasoning travels with the request.
  if (format === 'responses')
    return {
      model: createOpenAI(settings).responses(name),
      providerOptions: { openai: { store: false, include: ['reasoning.encrypted_content'] } },
    };
  return {
    model: createOpenAICompatible({ ...settings, name: 'compatible', includeUsage: true })(name),
    providerOptions: {},
  };
}
