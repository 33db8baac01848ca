/** The settings that only the GitHub Actions substrate reads. */

import {
  anyText,
  described,
  either,
  flag,
  list,
  loose,
  mapOf,
  oneOf,
  optional,
  shaped,
  Type,
  text,
  whole,
} from '../../schema/parts.ts';
import { section, setting, texts } from './setting.ts';

export const ALERT_KINDS = ['dependabot', 'code_scanning'] as const;

export const MODEL_ACCESS = ['identity', 'key', 'proxy'] as const;

const runner = either(text, list(text, { minItems: 1 }));
const scalars = mapOf(either(anyText, Type.Number(), flag));

const setupStep = loose(
  {
    name: text,
    id: text,
    if: either(anyText, flag),
    uses: described('An action, pinned to a commit.', text),
    with: scalars,
    run: described('A shell command.', text),
    shell: text,
    'working-directory': text,
    env: scalars,
    'timeout-minutes': whole(1, 360),
    'continue-on-error': flag,
  },
  'A workflow step with either `uses` or `run`.',
);

export const GH_ACTIONS = {
  'gh-actions': section('What shapes the workflows. Compile again after a change.', {
    model_access: setting(
      oneOf(...MODEL_ACCESS),
      'proxy',
      "How a run reaches its model. `identity`: with a short-lived token that the provider gives for the job's OIDC token, which `setup_steps` can ask for too. `key`: with the provider's key, kept as an Actions secret. `proxy`: through your model proxy.",
    ),
    runs_on: setting(
      Type.Unsafe<Record<'trusted' | 'work', string | string[]>>(
        either(runner, loose({ trusted: runner, work: runner })),
      ),
      { trusted: 'ubuntu-slim', work: 'ubuntu-latest' },
      'A runner for models and checks, or one each for `work` and for the `trusted` jobs. Never let those two share a machine that keeps state.',
    ),
    setup_steps: setting(
      list(setupStep),
      [],
      'Workflow steps that install tools, before an agent works and before the checks. Pin each action to a commit, and use no secret.',
    ),
    checks_timeout_minutes: setting(
      whole(1, 360),
      45,
      'Minutes that one run of all the checks may take, with their set-up.',
    ),
    sweep_hours: setting(whole(1, 24), 8, 'Hours between sweeps, which make up for lost events.'),
    alerts: setting(list(oneOf(...ALERT_KINDS)), [], 'The security alerts that become issues.'),
    bot_name: setting(
      Type.String({ pattern: '^[^<>\\n]+$' }),
      'github-actions[bot]',
      "The author of the agents' commits.",
    ),
    bot_email: setting(
      Type.String({ pattern: '^[^<>\\s]+@[^<>\\s]+$' }),
      '41898282+github-actions[bot]@users.noreply.github.com',
      "The address on the agents' commits.",
    ),
    acts_directly: setting(
      texts,
      [],
      'Agents whose own job gets the scopes of their `tasks:*` and `agent:*` capabilities, for skills that call `gh`. No gate binds those calls, and the log does not record them.',
    ),
    oidc_audience: setting(text, 'open-autonomy', 'The audience of the OIDC token that the model proxy expects.'),
    ...optional({
      app_client_id: shaped(
        '^[\\w.]+$',
        'The client id of a GitHub App that merges, as a merge queue needs. Its private key is the secret `AUTONOMY_APP_PRIVATE_KEY` in `secrets_environment`.',
      ),
      secrets_environment: shaped('^\\w[\\w ./-]*$', 'The name of the GitHub environment that holds the secrets.'),
    }),
  }),
};
