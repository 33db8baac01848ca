import { type Agent, listModelAgents, PREFLIGHT_WORKFLOW, resolveBudget, resolveModel } from '@open-autonomy/core';
import { dollars } from '@open-autonomy/gates';
import { callProxy, oidcHeaders, type ProxyCall, proxyBase } from '@open-autonomy/host-github';
import { HostError } from '@open-autonomy/runtime';
import { usesProxy } from '../provision/needs.ts';
import { failed, passed, type SetupFinding, skipped } from './finding.ts';
import type { Subject } from './subject.ts';

interface ProxyReport {
  checks: { name: string; ok: boolean; message: string }[];
  limits: { max_usd_cents: number; max_requests: number };
}

const isLoopback = (url: string): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

function modelAgents({ installation: { profile } }: Subject): Agent[] {
  return listModelAgents(profile);
}

function questionFor(subject: Subject, url: string): ProxyCall | undefined {
  const { proxyLogin: login, installation, info } = subject;
  const models = [...new Set(modelAgents(subject).map((agent) => resolveModel(installation.policy, agent.name).name))];
  if (login && 'idToken' in login) {
    const headers = oidcHeaders({ url, idToken: () => login.idToken(installation.proxy.audience) });
    return { route: '/v1/preflight', body: { models }, headers, repeatable: true };
  }
  // Anyone with write access can change the variable, so the admin token goes only to the proxy that it was set for.
  if (!login || proxyBase(login.url) !== proxyBase(url)) return undefined;
  const ids = { repository_id: String(info.id), owner_id: String(info.owner.id), default_branch: info.default_branch };
  const headers = async (): Promise<Record<string, string>> => ({ 'x-admin-token': login.adminToken });
  return { route: '/admin/preflight', body: { repo: info.full_name, models, ...ids }, headers, repeatable: true };
}

function fixFor(name: string, { info }: Subject): string {
  if (name === 'trust') return `Add ${trustEntry(info)} to the proxy's MODEL_PROXY_TRUST, and restart it.`;
  if (name === 'funding')
    return `Add funds with \`open-autonomy proxy fund ${info.full_name} DOLLARS\`, or raise the cap.`;
  return "Change that in the proxy's settings and restart it, or set another `model.name` in the policy.";
}

function trustEntry({ owner, name, id, default_branch: branch }: Subject['info']): string {
  return `${owner.login}@${owner.id}/${name}@${id}:${branch}`;
}

function listFindings(subject: Subject, { checks, limits }: ProxyReport): SetupFinding[] {
  const findings = checks.map(({ name, ok, message }) =>
    ok ? passed('proxy', message) : failed('proxy', message, fixFor(name, subject)),
  );
  const capped = modelAgents(subject).filter((agent) => {
    const budget = resolveBudget(subject.installation.policy, agent);
    return budget.max_usd_cents > limits.max_usd_cents || budget.max_requests > limits.max_requests;
  });
  const message = `The proxy stops a run at ${dollars(limits.max_usd_cents)} or ${limits.max_requests} requests, which is below the policy's budget for ${capped.map(({ name }) => name).join(', ')}.`;
  return capped.length > 0 ? [...findings, passed('proxy', message)] : findings;
}

export async function checkProxy(subject: Subject): Promise<SetupFinding[]> {
  const { installation, info } = subject;
  const { url } = installation.proxy;
  if (!usesProxy(installation)) return [];
  if (!url) return [skipped('proxy', 'Could not check without `MODEL_PROXY_URL`.')];

  const runners = Object.values(installation.policy['gh-actions'].runs_on).flat();
  if (
    isLoopback(url) &&
    !isLoopback(info.html_url) &&
    runners.every((label) => /^(ubuntu|macos|windows)-/.test(label))
  ) {
    const fix = 'Run the proxy at a public https address, then run `open-autonomy provision --proxy-url URL`.';
    return [failed('proxy', `GitHub's runners cannot reach ${url}.`, fix)];
  }
  const question = questionFor(subject, url);
  try {
    if (question) return listFindings(subject, await callProxy<ProxyReport>(url, question));
    await callProxy(url, { route: '/healthz', repeatable: true });
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    const fix =
      'See that the proxy is running, and that `MODEL_PROXY_URL` and `MODEL_PROXY_OIDC_AUDIENCE` are its own.';
    return [{ ...failed('proxy', error.message, fix), transient: error.kind === 'unavailable' }];
  }
  const how = `Run \`gh workflow run ${PREFLIGHT_WORKFLOW} --repo ${info.full_name}\`, or set MODEL_PROXY_ADMIN_TOKEN and MODEL_PROXY_URL here. Its MODEL_PROXY_TRUST needs ${trustEntry(info)}.`;
  return [
    passed('proxy', `The proxy answers at ${url}.`),
    skipped('proxy', "Could not check the proxy's trust, funds and prices.", how),
  ];
}
