import { DASHBOARD_MARKER, dashboardText, inertMarkdown, redact, withMarker } from '@open-autonomy/gates';
import type { Job } from '../job/job.ts';
import { observeWorld } from '../job/observe.ts';
import { beginPass } from '../log/transaction.ts';

export function keepsDashboard({ keepsDashboardIssue, installation }: Job): boolean {
  return !!keepsDashboardIssue && installation.policy.human.dashboard;
}

/** Like a status comment it only shows the log, so a lost or late edit is mended by the next. */
export async function showDashboard(job: Job): Promise<void> {
  const number = job.view?.index.findings[DASHBOARD_MARKER];
  const issue = number !== undefined && keepsDashboard(job) ? await job.host.item(number) : undefined;
  if (issue?.state !== 'open') return;
  const body = withMarker(
    DASHBOARD_MARKER,
    inertMarkdown(redact(dashboardText(await observeWorld(await beginPass(job))), job.secrets)),
  );
  if (issue.body !== body) await job.host.editItem(issue.number, { body });
}
