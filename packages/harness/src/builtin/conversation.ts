import type { ModelMessage } from 'ai';

export interface ToolSpec {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** Undefined when the model wrote something other than a JSON object. */
  input: Record<string, unknown> | undefined;
}

export interface ToolOutput {
  call: ToolCall;
  ok: boolean;
  text: string;
}

export interface Conversation {
  instructions: string;
  tools: ToolSpec[];
  /** It only grows: providers cache it, and check the reasoning that they signed against it. */
  messages: ModelMessage[];
}

export function toMessage(outputs: ToolOutput[]): ModelMessage {
  return {
    role: 'tool',
    content: outputs.map(({ call, ok, text }) => ({
      type: 'tool-result',
      toolCallId: call.id,
      toolName: call.name,
      // Only Anthropic's format can mark a result as an error.
      output: ok ? { type: 'text', value: text } : { type: 'error-text', value: `Error: ${text}` },
    })),
  };
}
