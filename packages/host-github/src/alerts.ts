import type { AlertKind } from '@open-autonomy/core';
import type { Alert } from '@open-autonomy/gates';
import { unless } from './errors.ts';
import type { GitHubClient, RepoName } from './octokit.ts';

type Found = Pick<Alert, 'number' | 'url'> & Required<Pick<Alert, 'details'>>;

async function dependabotAlerts(octokit: GitHubClient, repo: RepoName): Promise<Found[]> {
  const alerts = await octokit.paginate(octokit.rest.dependabot.listAlertsForRepo, {
    ...repo,
    state: 'open',
    per_page: 100,
  });
  return alerts.map(
    ({ number, html_url: url, dependency, security_advisory: advisory, security_vulnerability: flaw }) => ({
      number,
      url,
      details: {
        title: `${flaw.package.name}: ${advisory.summary}`,
        facts: [
          `Severity: ${advisory.severity}`,
          `Manifest: ${dependency.manifest_path}`,
          `Affected: ${flaw.vulnerable_version_range}`,
          `Fixed in: ${flaw.first_patched_version?.identifier ?? 'no release yet'}`,
        ],
      },
    }),
  );
}

async function codeScanningAlerts(octokit: GitHubClient, repo: RepoName): Promise<Found[]> {
  // 404 means that nothing has been scanned yet.
  const alerts = await unless(
    [404],
    octokit.paginate(octokit.rest.codeScanning.listAlertsForRepo, { ...repo, state: 'open', per_page: 100 }),
  );
  return (alerts ?? []).map(({ number, html_url: url, rule, most_recent_instance: { location, message } }) => ({
    number,
    url,
    details: {
      title: rule.description ?? String(rule.id),
      facts: [
        `Severity: ${rule.security_severity_level ?? rule.severity}`,
        `Place: ${location?.path}:${location?.start_line}`,
        `Message: ${message?.text}`,
      ],
    },
  }));
}

/** The open ones. The details of a public repository's go no further than this. */
export async function readAlerts(octokit: GitHubClient, repo: RepoName, kind: AlertKind): Promise<Alert[]> {
  const found = await (kind === 'dependabot' ? dependabotAlerts : codeScanningAlerts)(octokit, repo);
  const isPrivate = found.length > 0 && (await octokit.rest.repos.get({ ...repo })).data.private;
  return found.map(({ details, ...alert }) => ({ kind, ...alert, ...(isPrivate && { details }) }));
}
