/** A job of the checks, and the services that it may need. */

import {
  anyText,
  closed,
  described,
  either,
  flag,
  list,
  mapOf,
  optional,
  type Static,
  shaped,
  Type,
  text,
  whole,
} from '../../schema/parts.ts';
import { globs, texts } from './setting.ts';

const variables = mapOf(
  either(anyText, Type.Number(), flag),
  shaped('^[A-Za-z_][\\w.]*$', "A variable's name, such as `DATABASE_URL`."),
);

export const JOB_NAME = shaped('^[A-Za-z_][\\w-]{0,63}$', 'A name of letters, digits, `-` and `_`.');

const SERVICE = closed(
  {
    image: shaped('^\\w[\\w./:@-]*$', "A container's image, such as `postgres:16`."),
    ...optional({
      env: described("The container's environment.", variables),
      ports: list(
        either(
          whole(1, 65_535),
          shaped('^\\d{1,5}(:\\d{1,5})?(/tcp)?$', 'A port, or `"PORT:PORT_IN_THE_CONTAINER"`, such as "5433:5432".'),
        ),
      ),
      options: described('Further options of `docker create`.', text),
    }),
  },
  "A service, as in a workflow's `services`.",
);
export type WrittenService = Static<typeof SERVICE>;

export const CHECK_JOB = closed(
  {
    commands: described('Shell commands that must pass.', list(text, { minItems: 1 })),
    ...optional({
      setup: described('Shell commands that install its dependencies, after `ci.setup`.', texts),
      env: described('Its variables.', variables),
      services: described('Its services, by name.', mapOf(SERVICE, JOB_NAME)),
      working_directory: shaped(
        '^(?!/)(?!(.*/)?\\.\\.(/|$))[^\\\\\\n]+$',
        "A folder from the repository's root, such as `packages/api`.",
      ),
      paths: described('It runs only for a change to these.', globs),
    }),
  },
  'A job of the checks.',
);
export type WrittenJob = Static<typeof CHECK_JOB>;
