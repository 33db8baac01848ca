import { isBeingFiled } from '../backlog/findings.ts';
import type { Draft } from '../log/record.ts';
import type { World } from '../situation.ts';
import { instruct } from '../text/advice.ts';
import { bullets, dollars, paragraphs } from '../text/format.ts';
import { MINUTES_A_DAY, minutesBefore } from '../time.ts';
import type { Write } from '../writes/write.ts';

/** The one issue that shows where everything stands. It needs only the index. */

export const DASHBOARD_MARKER = 'dashboard:issue';
const LISTED = 50;

function part(title: string, lines: string[]): string {
  const more = lines.length > LISTED ? [`and ${lines.length - LISTED} more: \`open-autonomy status\` lists them`] : [];
  return paragraphs(`### ${title}`, bullets([...lines.slice(0, LISTED), ...more]) || 'Nothing.');
}

export function standingText(world: Pick<World, 'index' | 'now' | 'policy' | 'repoPause' | 'wording'>): string {
  const { index, now, policy, repoPause } = world;
  const on = (item: number | null): string => (item === null ? '' : ` on #${item}`);
  const spentSince = (days: number): string =>
    dollars(
      Object.entries(index.centsByDay).reduce(
        (sum, [day, cents]) => (day > minutesBefore(now, days * MINUTES_A_DAY).slice(0, 10) ? sum + cents : sum),
        0,
      ),
    );
  return paragraphs(
    part('Waiting for a maintainer', [
      ...(repoPause ? [repoPause] : []),
      ...(index.suspendedBy === undefined
        ? []
        : [
            `Unattended merges are suspended since #${index.suspendedBy}. **Next:** ${instruct(world, 'resume merges')}.`,
          ]),
      ...Object.entries(index.stops)
        .filter(([, { state }]) => state !== 'needs-info')
        .map(([item, { state, reason = state, ask }]) => `#${item}: ${reason}${ask ? ` **Next:** ${ask}` : ''}`),
      ...Object.entries(index.holds).map(([item, reason]) => `#${item}: ${reason}`),
    ]),
    part('Running', [
      ...index.runs.map(({ agent, item }) => `${agent}${on(item)}`),
      ...index.launches
        .filter(({ state }) => state === 'queued')
        .map(({ agent, item }) => `${agent}${on(item)} (queued)`),
    ]),
    part(
      'Merged lately',
      index.merged
        .toReversed()
        .map(({ item, pr, at }) => `#${pr}${item === pr ? '' : `, for #${item}`}, on ${at.slice(0, 10)}`),
    ),
    part('Model spend', [
      `Today: ${spentSince(1)} of ${dollars(policy.budget.max_daily_usd_cents)}`,
      `7 days: ${spentSince(7)}`,
      `30 days: ${spentSince(30)}`,
    ]),
  );
}

export function dashboardText(world: World): string {
  return paragraphs(
    'This issue is kept up to date. Give each command on the item that it is listed with.',
    standingText(world),
  );
}

/** Opens the dashboard's issue, and only once: a maintainer who closes it has said no. */
export function dashboardDrafts(world: World): Draft[] {
  if (world.index.findings[DASHBOARD_MARKER] !== undefined || isBeingFiled(world, DASHBOARD_MARKER) || world.repoPause)
    return [];
  const effects: Write[] = [
    {
      type: 'create_issue',
      title: 'Agent dashboard',
      body: dashboardText(world),
      labels: [],
      marker: DASHBOARD_MARKER,
    },
  ];
  return [{ kind: 'run/effects', issue: null, reason: 'The dashboard gets its issue.', effects }];
}
