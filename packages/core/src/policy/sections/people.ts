/** What people are shown, and where they talk to the agents. */

import {
  described,
  either,
  flag,
  list,
  loose,
  oneOf,
  positive,
  shaped,
  Type,
  text,
  whole,
} from '../../schema/parts.ts';
import { section, setting, table } from './setting.ts';

export const SURFACES = ['slack', 'discord', 'telegram', 'webhook'] as const;
export const CHAT_SURFACES = ['slack', 'discord', 'telegram'] as const;

const chatIds = loose(
  {
    slack: shaped('^[UW][A-Z0-9]+$', 'A member ID, such as U012AB3CD.'),
    discord: shaped('^[0-9]+$', 'A user ID, in quotes.'),
    telegram: either(shaped('^[0-9]+$', 'A user ID, which is a number.'), positive),
  },
  "A maintainer's account on each service.",
);

export const PEOPLE = {
  chat: section('Conversations, in the terminal and in chat.', {
    people: table(chatIds, "Who may talk to `chat serve`: by a maintainer's login, `{ slack, discord, telegram }`."),
    login: Type.Optional(
      described(
        "The GitHub account of `chat serve`, whose commands count as those of `people`. An administrator's need not be named.",
        text,
      ),
    ),
    max_usd_cents: setting(whole(1), 100, 'The most that one answer may cost, in US cents.'),
    max_daily_usd_cents: setting(whole(1), 1000, "The most that one machine's answers of one day (UTC) may cost."),
    confirm_seconds: setting(whole(1, 3600), 120, 'Seconds to wait for Allow or Deny. Silence is Deny.'),
    idle_minutes: setting(whole(1), 240, 'Minutes without a message after which a conversation starts afresh.'),
  }),
  human: section('How people are asked.', {
    maintainers_var: setting(
      Type.String({ pattern: '^[A-Za-z_]\\w*$' }),
      'PUBLIC_AGENT_MAINTAINERS',
      'The variable that lists whom to mention. It grants no authority.',
    ),
    sla_minutes: setting(whole(1), 1440, 'Minutes before an unanswered question is raised again.'),
    dashboard: setting(flag, true, 'On GitHub Actions, keeps one issue that lists what waits, runs and merged.'),
    surfaces: setting(list(oneOf(...SURFACES)), [], 'Where questions are also sent.'),
  }),
  planner: section('The labels of planned issues.', {
    issue_origin_label_prefix: setting(text, 'origin:', 'Starts the label that says where an issue came from.'),
    phase_label_prefix: setting(text, 'phase:', "Starts the label that names an issue's phase."),
    priority_labels: section('A label for each priority.', {
      high: setting(text, 'priority:high', 'The label for high priority.'),
      medium: setting(text, 'priority:medium', 'The label for medium priority.'),
      low: setting(text, 'priority:low', 'The label for low priority.'),
    }),
  }),
};
