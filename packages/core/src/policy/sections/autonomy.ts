/** What the agents may take on. */

import { flag, oneOf, whole } from '../../schema/parts.ts';
import { globs, section, setting, table, texts } from './setting.ts';

/** The levels of autonomy, from the strictest to the freest. */
export const LEVELS = ['audit-only', 'pm-comment', 'review-only', 'develop-only', 'auto-merge'] as const;
const level = oneOf(...LEVELS);

export const AUTONOMY = {
  autonomy: section('How much the agents may do, and how often they may try.', {
    level: setting(level, 'develop-only', 'How much the agents may do.'),
    levels: section('Stricter levels for some work. The strictest that applies wins.', {
      labels: table(level, 'A stricter level for each label.'),
      paths: table(level, 'A stricter level for each path or glob.'),
    }),
    paused: setting(flag, false, 'Stops all agents and merges.'),
    allowed_paths: setting(globs, [], 'A change outside these paths is not published. An empty list allows any.'),
    auto_merge_paths: setting(
      globs,
      [],
      'The only paths that may merge without approval. An empty list sets no such limit.',
    ),
    max_develop_attempts: setting(
      whole(1),
      3,
      "Developer runs for one issue. A question and a maintainer's request for changes use none.",
    ),
    max_ci_retries: setting(whole(0), 2, 'Retries after failed checks.'),
    max_review_retries: setting(whole(0), 2, 'Retries after a review asks for changes.'),
    max_parts: setting(whole(0, 50), 8, 'The most parts that a large issue is split into. With 0, none is split.'),
    max_open_agent_prs: setting(whole(0), 5, 'Pull requests that the agents may have open at once.'),
    stale_run_minutes: setting(whole(1), 120, 'Minutes after which a run that is still going is cancelled.'),
    stale_needs_info_minutes: setting(
      whole(1),
      10_080,
      "Minutes to wait for an answer from an issue's author, before one reminder.",
    ),
    stale_pr_days: setting(whole(1), 30, 'Days after which an idle proposal is closed.'),
    trusted_bots: setting(texts, [], "Bots whose commands and issues count as a maintainer's."),
    intake: setting(
      oneOf('trusted', 'ready', 'anyone'),
      'trusted',
      'Which issues agents may start on. `trusted`: opened by a maintainer, labelled `ready` by one, or planned. `ready`: only the label counts. `anyone`: all.',
    ),
    triage_on: setting(
      oneOf('events', 'schedule'),
      'events',
      "When issues are triaged: as soon as one is opened or answered, or only on the triager's own schedule.",
    ),
    adopt_from: setting(
      texts,
      ['dependabot[bot]', 'renovate[bot]'],
      'Bots whose failing pull requests are repaired unasked.',
    ),
    merge_updates: setting(
      oneOf('none', 'patch', 'minor'),
      'none',
      'The largest version update by such a bot whose manifests need no approval.',
    ),
    max_findings_per_day: setting(
      whole(0),
      3,
      'Issues a day that report a failing default branch or a security alert.',
    ),
    pm_limit: setting(whole(1), 10, 'Issues that one run may triage.'),
    public_reviews_per_day: setting(whole(0), 5, 'Reviews a day that people without write access may ask for.'),
  }),
};
