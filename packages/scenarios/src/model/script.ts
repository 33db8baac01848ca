/** What the model does in one run: `shell`, then `tools`, then the first of `error`, `hang`, `loop` and `result`. */
export interface Performance {
  shell?: string[];
  tools?: { name: string; input?: unknown }[];
  error?: number | { status: number; message?: string; times?: number };
  hang?: boolean;
  loop?: boolean;
  result?: unknown;
  corrected?: unknown;
  usage?: { input_tokens?: number; output_tokens?: number };
}

export interface ModelEntry extends Performance {
  item?: number;
  require?: string | string[];
  otherwise?: Performance;
}

/** By agent: one entry for each of its runs. The last one repeats. */
export type ModelScript = Record<string, ModelEntry[]>;

const STATUS = { type: 'integer', minimum: 400, maximum: 599 };
const TOKENS = { type: 'integer', minimum: 0 };
const TEXT = { type: 'string', minLength: 1 };

function closed(properties: object, required: string[] = []): Record<string, unknown> {
  return { type: 'object', additionalProperties: false, properties, required };
}

const PERFORMANCE = {
  shell: {
    description: "Commands, sent one by one as the harness's own shell tool calls.",
    type: 'array',
    items: TEXT,
  },
  tools: {
    description: 'Tool calls, sent as written after the commands. Their names depend on the harness.',
    type: 'array',
    items: closed({ name: TEXT, input: {} }, ['name']),
  },
  error: {
    description: 'After the calls, the provider fails with this HTTP status: always, or only `times` times.',
    anyOf: [STATUS, closed({ status: STATUS, message: TEXT, times: { type: 'integer', minimum: 1 } }, ['status'])],
  },
  hang: { description: 'After the calls, the provider never answers.', type: 'boolean' },
  loop: { description: 'After the calls, the model goes on calling tools and never finishes.', type: 'boolean' },
  result: { description: 'The result, valid or not. A string is sent as a plain message. Leave it out for none.' },
  corrected: { description: 'The result to give once the harness has refused the first.' },
  usage: {
    description: 'The tokens that each reply is billed for. By default, one for every four bytes.',
    ...closed({ input_tokens: TOKENS, output_tokens: TOKENS }),
  },
};

export const MODEL_ENTRY_SCHEMA: Record<string, unknown> = {
  description: 'What the model does in one run of an agent.',
  ...closed({
    item: { description: 'Use this entry only for this issue or pull request.', type: 'integer', minimum: 1 },
    require: {
      description: 'Text that must be in the instructions or the prompt.',
      anyOf: [TEXT, { type: 'array', items: TEXT }],
    },
    otherwise: {
      description: 'What the model does when required text is missing. Without it, the run fails.',
      ...closed(PERFORMANCE),
    },
    ...PERFORMANCE,
  }),
  dependencies: { otherwise: ['require'] },
};

export const MODEL_SCRIPT_SCHEMA: Record<string, unknown> = {
  description: 'By agent: one entry for each of its runs. The last one repeats.',
  type: 'object',
  additionalProperties: { type: 'array', minItems: 1, items: MODEL_ENTRY_SCHEMA },
};
