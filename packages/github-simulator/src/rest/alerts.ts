import { NotModelled } from '../model/errors.ts';
import type { Alert } from '../model/items.ts';
import type { Call, Route } from './route.ts';
import { query, Reply, route } from './route.ts';
import type { Shape } from './shapes/accounts.ts';
import { apiUrl, webUrl } from './shapes/accounts.ts';

function commonShape(call: Call, { number, at }: Alert, api: string, page: string): Shape {
  return {
    number,
    state: 'open',
    url: apiUrl(call, `/${api}/alerts/${number}`),
    html_url: webUrl(call, `/security/${page}/${number}`),
    created_at: at,
    updated_at: at,
    fixed_at: null,
    dismissed_at: null,
    dismissed_by: null,
    dismissed_reason: null,
    dismissed_comment: null,
  };
}

function dependabotShape(call: Call, alert: Alert): Shape {
  const { summary, place, at } = alert;
  const vulnerability = {
    package: { ecosystem: 'npm', name: place },
    severity: 'high',
    vulnerable_version_range: '< 2.0.0',
    first_patched_version: { identifier: '2.0.0' },
  };
  const advisory = {
    ghsa_id: 'GHSA-2222-3333-4444',
    cve_id: null,
    summary,
    description: summary,
    severity: 'high',
    vulnerabilities: [vulnerability],
    cvss: { score: 7.5, vector_string: null },
    cwes: [],
    identifiers: [],
    references: [],
    published_at: at,
    updated_at: at,
    withdrawn_at: null,
  };
  return {
    ...commonShape(call, alert, 'dependabot', 'dependabot'),
    dependency: { package: vulnerability.package, manifest_path: 'package.json' },
    security_advisory: advisory,
    security_vulnerability: vulnerability,
  };
}

function codeScanningShape(call: Call, alert: Alert): Shape {
  const { number, summary, place } = alert;
  return {
    ...commonShape(call, alert, 'code-scanning', 'code-scanning'),
    instances_url: apiUrl(call, `/code-scanning/alerts/${number}/instances`),
    rule: { id: 'rule', severity: 'error', description: summary },
    tool: { name: 'CodeQL' },
    most_recent_instance: { message: { text: summary }, location: { path: place, start_line: 1 } },
  };
}

/** Only open alerts are modelled. People need write access to see them. */
function listAlerts(kind: Alert['kind'], shape: (call: Call, alert: Alert) => Shape): (call: Call) => unknown {
  return (call) => {
    if (query(call, 'state') !== 'open') throw new NotModelled('alerts that are not open');
    return new Reply(
      200,
      call.repository.alerts.filter((alert) => alert.kind === kind).map((alert) => shape(call, alert)),
    );
  };
}

export const alertRoutes: Route[] = [
  route('GET /dependabot/alerts', ['vulnerability-alerts:read', 'write'], listAlerts('dependabot', dependabotShape)),
  route('GET /code-scanning/alerts', ['security-events:read', 'write'], listAlerts('code_scanning', codeScanningShape)),
];
