import { choice, list, orEmpty, record, type Schema, table, text, whole } from '../input/schema-parts.ts';
import { EVENTS } from './events.ts';
import { CAPABILITIES, PARAM_SOURCES, type ParamSource } from './profile.ts';

export const REVIEW_RESULT = 'open-autonomy.review.v1';

export interface WrittenTrigger {
  cron?: string;
  dispatch?: true;
  event?: string;
  config?: Record<string, string[] | string> | null;
  params?: Record<string, ParamSource> | null;
}

export interface WrittenAgent {
  kind?: 'agent' | 'human';
  behavior: string;
  capabilities: string[];
  triggers: WrittenTrigger[];
  review?: string;
  timeout?: number;
  result?: { schema: string | Record<string, unknown> };
  execution?: { workspace?: 'shared' | 'isolated' };
  prelaunch?: string;
}

/** `ir.yml` as written. */
export interface WrittenProfile {
  schema: 'autonomy.ir.v1';
  targets: ('gh-actions' | 'github' | 'local')[];
  codeHost?: 'github' | 'local-git';
  documents?: { roles?: { vision?: string; constitution?: string; roadmap?: string } };
  agents?: Record<string, WrittenAgent>;
  actors?: Record<string, WrittenAgent>;
  policy?: { maxConcurrent?: number; box?: Record<string, unknown> | null } | null;
  resources?: string[] | null;
}

const filter: Schema = {
  ...list('One value, or a list of them.'),
  type: ['array', 'string'],
  minItems: 1,
  minLength: 1,
};

const trigger = record('When the agent runs. A trigger has one of `cron`, `dispatch` and `event`.', {
  cron: text('Five fields, in UTC: minute, hour, day of the month, month and day of the week.'),
  dispatch: { const: true, description: 'The agent runs when a person or another agent launches it.' },
  event: { ...text('A GitHub event, such as `issues`.'), examples: [...EVENTS.keys()] },
  config: orEmpty(table('Narrows the event: `types`, `labels`, and for `push` also `branches` and `paths`.', filter)),
  params: orEmpty(table('Named values for the agent.', choice('Where the value comes from.', PARAM_SOURCES))),
});

const agent = record(
  'An agent, or a person who is asked.',
  {
    kind: choice('A human has no workflow.', ['agent', 'human']),
    behavior: text('The name of a folder in skills/, or the path of a .ts, .mjs or .js script.'),
    capabilities: list('What the agent may do, such as `[tasks:converse]`.', {
      type: 'string',
      examples: CAPABILITIES,
    }),
    triggers: { ...list('When it runs, such as `[{ dispatch: true }]`.', trigger), minItems: 1 },
    review: text("The agent that reviews this one's proposals."),
    timeout: whole('Minutes that one run may take. GitHub stops a job after 360.', 1, 360),
    result: record(
      "The shape of the agent's result.",
      { schema: { type: ['object', 'string'], description: `A JSON Schema for \`data\`, or \`${REVIEW_RESULT}\`.` } },
      ['schema'],
    ),
    execution: record('Where a local run works.', {
      workspace: choice('The kind of workspace.', ['shared', 'isolated']),
    }),
    prelaunch: text('A shell command that runs in the workspace before the agent.'),
  },
  ['behavior', 'capabilities', 'triggers'],
);

const agents: Schema = { ...table('The agents, by name.', agent), minProperties: 1 };

/** The policy has a schema of its own, which only editors need to see in place. */
export function profileSchema(box: Schema = { type: ['object', 'null'] }): Schema {
  return record(
    'An open-autonomy profile.',
    {
      schema: { const: 'autonomy.ir.v1', description: 'Start the file with `schema: autonomy.ir.v1`.' },
      targets: {
        ...list(
          'Where the profile can run, such as `[gh-actions, local]`.',
          choice('`github` means `gh-actions`.', ['gh-actions', 'github', 'local']),
        ),
        minItems: 1,
      },
      codeHost: choice('Where issues and proposals live when it runs locally.', ['github', 'local-git']),
      documents: record('The documents that steer the agents.', {
        roles: record('A path for each role.', {
          vision: text('What the project is for.'),
          constitution: text('What no change may break.'),
          roadmap: text('What is planned.'),
        }),
      }),
      agents,
      actors: { ...agents, description: 'Another spelling of `agents`.' },
      policy: orEmpty(
        record('Limits and settings.', { maxConcurrent: whole('Runs at once, across all agents.', 1), box }),
      ),
      resources: orEmpty(list('Files and folders of the profile to copy into the repository.')),
    },
    ['schema', 'targets'],
  );
}
