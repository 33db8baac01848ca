import {
  closed,
  described,
  either,
  flag,
  list,
  loose,
  mapOf,
  natural,
  optional,
  positive,
  type Static,
  Type,
  text,
  whole,
} from '@open-autonomy/core';

const status = whole(400, 599);

const PERFORMANCE = {
  shell: described("Commands, sent one by one as the harness's own shell tool calls.", list(text)),
  tools: described(
    'Tool calls, sent as written after the commands. Their names depend on the harness.',
    list(closed({ name: text, input: Type.Optional(Type.Unknown()) })),
  ),
  error: described(
    'After the calls, the provider fails with this HTTP status: always, or only `times` times.',
    either(status, closed({ status, ...optional({ message: text, times: positive }) })),
  ),
  hang: described('After the calls, the provider never answers.', flag),
  loop: described('After the calls, the model goes on calling tools and never finishes.', flag),
  result: described(
    'The result, valid or not. A string is sent as a plain message. Leave it out for none.',
    Type.Unknown(),
  ),
  corrected: described('The result to give once the harness has refused the first.', Type.Unknown()),
  usage: loose(
    { input_tokens: natural, output_tokens: natural },
    'The tokens that each reply is billed for. By default, one for every four bytes.',
  ),
};

const OTHERWISE = loose(PERFORMANCE, 'What the model does when required text is missing. Without it, the run fails.');

const ENTRY = loose(
  {
    item: described('Use this entry only for this issue or pull request.', positive),
    require: described('Text that must be in the instructions or the prompt.', either(text, list(text))),
    otherwise: OTHERWISE,
    ...PERFORMANCE,
  },
  'What the model does in one run of an agent.',
);

export const MODEL_SCRIPT_SCHEMA = described(
  'By agent: one entry for each of its runs. The last one repeats.',
  mapOf(list({ ...ENTRY, dependencies: { otherwise: ['require'] } }, { minItems: 1 })),
);

/** What the model does in one run: `shell`, then `tools`, then the first of `error`, `hang`, `loop` and `result`. */
export type Performance = Static<typeof OTHERWISE>;
export type ModelEntry = Static<typeof ENTRY>;
export type ModelScript = Static<typeof MODEL_SCRIPT_SCHEMA>;
