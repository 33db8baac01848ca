/** Every setting of the policy, once: its type, its default and its meaning. The manual's reference is made from this. */

import { Type } from '../schema/parts.ts';
import { AUTONOMY } from './sections/autonomy.ts';
import { GH_ACTIONS } from './sections/gh-actions.ts';
import { MERGING } from './sections/merging.ts';
import { PEOPLE } from './sections/people.ts';
import { RUNS } from './sections/runs.ts';
import { section } from './sections/setting.ts';

export const POLICY_SECTIONS = { ...AUTONOMY, ...MERGING, ...RUNS, ...PEOPLE, ...GH_ACTIONS };

export const POLICY_SCHEMA = section('The policy of an open-autonomy installation.', {
  schema: Type.Optional(
    Type.Unsafe<string>({
      const: 'autonomy.policy.v1',
      description: 'The version of this format. A file without it is version 1.',
    }),
  ),
  ...POLICY_SECTIONS,
});
