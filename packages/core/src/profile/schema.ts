import {
  anyMapping,
  anyText,
  closed,
  described,
  either,
  flag,
  list,
  loose,
  mapOf,
  oneOf,
  optional,
  orNull,
  type Static,
  Type,
  text,
  whole,
} from '../schema/parts.ts';
import { EVENTS } from './events.ts';
import { CAPABILITIES, PARAM_SOURCES } from './profile.ts';

export const REVIEW_RESULT = 'open-autonomy.review.v1';

const filter = described('One value, or a list of them.', either(list(text, { minItems: 1 }), text));

export const TRIGGER = loose(
  {
    cron: described('Five fields, in UTC: minute, hour, day of the month, month and day of the week.', text),
    dispatch: Type.Unsafe<true>({
      const: true,
      description: 'The agent runs when a person or another agent launches it.',
    }),
    event: described('A GitHub event, such as `issues`.', Type.String({ minLength: 1, examples: [...EVENTS.keys()] })),
    config: described(
      'Narrows the event: `types`, `labels`, and for `push` also `branches` and `paths`.',
      orNull(mapOf(filter)),
    ),
    params: described('Named values for the agent.', orNull(mapOf(oneOf(...PARAM_SOURCES)))),
  },
  'When the agent runs. A trigger has one of `cron`, `dispatch` and `event`.',
);

const behavior = described('The name of a folder in skills/, or the path of a .ts, .mjs or .js script.', text);

export const AGENT = closed(
  {
    ...optional({ behavior }),
    capabilities: described(
      'What the agent may do, such as `[tasks:converse]`.',
      list(Type.String({ examples: [...CAPABILITIES] })),
    ),
    triggers: described('When it runs, such as `[{ dispatch: true }]`.', list(TRIGGER, { minItems: 1 })),
    ...optional({
      from: described(
        'A shipped profile, `catalogue` or a folder, whose agent of this name is taken. Keys beside this one replace its own.',
        text,
      ),
      kind: described('`agent`, or `human` for a person, who is asked when launched.', oneOf('agent', 'human')),
      review: described("The agent that reviews this one's proposals.", text),
      timeout: described('Minutes that one run may take: 30 by default, and at most 360.', whole(1, 360)),
      result: closed(
        { schema: described(`A JSON Schema for \`data\`, or \`${REVIEW_RESULT}\`.`, either(anyMapping, anyText)) },
        "The shape of the agent's result.",
      ),
      execution: loose(
        {
          workspace: described('`isolated`, or `shared` for agents that must take turns.', oneOf('shared', 'isolated')),
        },
        'Agents whose workspace is `shared` run one at a time.',
      ),
      watches: loose(
        {
          paths: described(
            'Its schedule starts it only after a change to one of these paths, or for another `watches` key.',
            list(text),
          ),
          issues: described('Its schedule starts it after a new issue.', flag),
          flaky_checks: described('Its schedule starts it after a check that failed and then passed.', flag),
        },
        'What must have happened since its last run for its schedule to start it.',
      ),
      resources: described('Files and folders that are installed only with this agent.', list(text)),
      prelaunch: described('A shell command that runs in the workspace before the agent.', text),
    }),
  },
  'An agent, or a person who is asked.',
);

/** Requires `behavior` of every actor but a person. */
const NEEDS_BEHAVIOR = {
  if: { properties: { kind: { const: 'human' } }, required: ['kind'] },
  else: { properties: { behavior }, required: ['behavior'] },
};

const agents = { ...mapOf({ ...AGENT, ...NEEDS_BEHAVIOR }), minProperties: 1 };

const roles = loose(
  {
    vision: described('What the project is for.', text),
    constitution: described('What no change may break. By default `docs/CONSTITUTION.md`.', text),
    roadmap: described('What is planned. By default `.open-autonomy/roadmap.yml`.', text),
  },
  'A path for each role.',
);

export const PROFILE_SCHEMA = closed(
  {
    schema: Type.Unsafe<'autonomy.ir.v1'>({
      const: 'autonomy.ir.v1',
      description: 'Start the file with `schema: autonomy.ir.v1`.',
    }),
    targets: described(
      'Where the profile can run, such as `[gh-actions, local]`.',
      list(described('`github` means `gh-actions`.', oneOf('gh-actions', 'github', 'local')), { minItems: 1 }),
    ),
    ...optional({
      extends: described('A shipped profile or a folder to build on. `false` in place of an agent removes it.', text),
      only: described('With `extends`: the agents to take from it, in place of all.', list(text)),
      codeHost: described(
        'Where a local installation keeps issues: `local-git` or `github`.',
        oneOf('github', 'local-git'),
      ),
      documents: loose({ roles }, 'The documents that steer the agents.'),
      agents: described('The agents, by name.', agents),
      actors: described('Another spelling of `agents`.', agents),
      // The box is checked as a layer of the policy.
      policy: orNull(
        loose(
          {
            maxConcurrent: described('Runs at once, across all agents: 5 by default.', whole(1)),
            box: described("Settings of the policy, and any data of the profile's own.", orNull(anyMapping)),
          },
          'Limits and settings.',
        ),
      ),
      resources: described(
        'Files and folders to copy into the repository. Store `.gitignore` as `gitignore`.',
        orNull(list(text)),
      ),
    }),
  },
  'An open-autonomy profile.',
);

/** `ir.yml` as written. */
export type WrittenProfile = Static<typeof PROFILE_SCHEMA>;
export type WrittenAgent = Static<typeof AGENT>;
export type WrittenTrigger = Static<typeof TRIGGER>;
