import { isMapping, parseJson } from '@open-autonomy/core';
import { APICallError, type FinishReason, jsonSchema, type ModelMessage, streamText } from 'ai';
import retry from 'p-retry';
import { findError } from '../model-calls/failures.ts';
import { describeError, modelFailure, type Run } from '../run.ts';
import type { Conversation, ToolCall } from './conversation.ts';
import type { Connection } from './providers.ts';

// The output cap of each call. The proxy reserves the price of this many tokens beforehand, so it must fit a small
// budget.
const MAX_OUTPUT_TOKENS = 16_000;
/** How often a reply that breaks off is asked for again. Our fetch waits out whatever fails before a reply begins. */
const RETRIES = 4;
/** Matches the errors that say a conversation is too long, for which providers have no common code. */
const TOO_LONG = /context[_ ](?:length|window|size)|prompt is too long|request_too_large/i;

export interface Reply {
  text: string;
  calls: ToolCall[];
  /** The reply as the provider wants it back, with any signed reasoning. */
  messages: ModelMessage[];
  stop: FinishReason;
  /** The size of the conversation with this reply, where the provider says. */
  tokens: number | undefined;
}

export class ContextFull extends Error {}

async function request(
  run: Run,
  connection: Connection,
  { instructions, tools, messages }: Conversation,
): Promise<Reply> {
  const result = streamText({
    ...connection,
    instructions,
    messages,
    // With no `execute`, the library only reports a call. The gateway checks it and carries it out.
    tools: Object.fromEntries(
      tools.map(({ name, description, parameters }) => [
        name,
        { description, inputSchema: jsonSchema(parameters), strict: false },
      ]),
    ),
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    ...(run.model?.effort && { reasoning: run.model.effort }),
    maxRetries: 0,
    abortSignal: AbortSignal.any([run.signal]),
    onError: () => {},
    onWarning: () => {},
  });
  for await (const part of result.stream) {
    if (part.type === 'error') throw part.error;
    if (part.type === 'text-delta') run.listener?.watch({ kind: 'text', text: part.text });
  }
  run.signal.throwIfAborted();
  const { text, toolCalls, finishReason, rawFinishReason, usage } = await result.finalStep;
  if (finishReason === 'error' || (finishReason === 'other' && !rawFinishReason))
    throw new Error('the reply broke off');
  return {
    text,
    calls: toolCalls.map(({ toolCallId, toolName, input }) => ({
      id: toolCallId,
      name: toolName,
      input: isMapping(input) ? input : undefined,
    })),
    messages: (await result.responseMessages).filter(({ role }) => role === 'assistant'),
    stop: finishReason,
    tokens: usage.totalTokens,
  };
}

function isRefusal(error: unknown): error is APICallError {
  return APICallError.isInstance(error) && (error.statusCode ?? 200) >= 300;
}

/** One reply from the model. Throws `ContextFull` when the conversation is too long for it. */
export async function askModel(run: Run, connection: Connection, conversation: Conversation): Promise<Reply> {
  const attempt = (): Promise<Reply> =>
    request(run, connection, conversation).catch((error: unknown) => {
      // Rethrow as a plain Error: the retry library gives up on a TypeError, which fetch throws for any broken
      // connection.
      throw isRefusal(error)
        ? error
        : new Error(isMapping(error) && !(error instanceof Error) ? String(error.message) : describeError(error));
    });
  try {
    return await retry(attempt, {
      retries: RETRIES,
      minTimeout: 500,
      factor: 3,
      signal: run.signal,
      shouldRetry: ({ error }) => !isRefusal(error),
    });
  } catch (error) {
    if (!isRefusal(error)) throw modelFailure(undefined, describeError(error));
    if (TOO_LONG.test(error.responseBody ?? '')) throw new ContextFull(error.message);
    throw modelFailure(
      error.statusCode,
      `${error.statusCode} ${findError(parseJson(error.responseBody))?.message ?? error.message}`,
    );
  }
}
