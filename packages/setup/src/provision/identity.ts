/** What `model_access: identity` needs: a trust rule at the provider, and its identifiers as variables. */

import { type Installation, listFederatedProviders, MODEL_TRIAL, PREFLIGHT_WORKFLOW } from '@open-autonomy/core';
import {
  type GitHubRepository,
  NOT_ALLOWED,
  type RepositoryAccess,
  type RepositoryInfo,
  unless,
} from '@open-autonomy/host-github';
import { findKind, type Trusted } from '@open-autonomy/providers';
import { failed, passed, type SetupFinding } from '../doctor/finding.ts';
import { runTrial } from './trial-run.ts';

function findIssuer({ html_url }: RepositoryInfo): string {
  const { host, origin } = new URL(html_url);
  if (host === 'github.com') return 'https://token.actions.githubusercontent.com';
  return host.endsWith('.ghe.com') ? `https://token.actions.${host}` : `${origin}/_services/token`;
}

/** A placeholder for an OIDC subject of the maintainer's own design, which GitHub's API does not tell. */
const OWN_SUBJECT = 'THE_SUBJECT_THAT_YOUR_TEMPLATE_GIVES';

async function describeJobs({ octokit, repo }: RepositoryAccess, info: RepositoryInfo): Promise<Trusted> {
  const asked = octokit.request('GET /repos/{owner}/{repo}/actions/oidc/customization/sub', { ...repo });
  const form: { use_default?: boolean; sub_claim_prefix?: string } = (await unless(NOT_ALLOWED, asked))?.data ?? {};
  const ref = `refs/heads/${info.default_branch}`;
  const subject = `${form.sub_claim_prefix ?? `repo:${info.full_name}`}:ref:${ref}`;
  return {
    repository: info.full_name,
    repositoryId: info.id,
    ref,
    issuer: findIssuer(info),
    subject: form.use_default === false ? OWN_SUBJECT : subject,
  };
}

export async function describeTrustRule(
  access: RepositoryAccess,
  info: RepositoryInfo,
  provider: string,
): Promise<string> {
  const { title, federation } = findKind(provider) ?? {};
  const trusted = await describeJobs(access, info);
  const own = trusted.subject === OWN_SUBJECT;
  return [
    `Have ${title} trust the jobs on ${info.default_branch} of ${trusted.repository}, and no others.`,
    ...(federation?.trustRule(trusted) ?? []),
    ...(own
      ? ['This repository has its own template for the subject. A job that is refused shows what it gives.']
      : []),
  ].join('\n');
}

export async function tryModelsOnGitHub(
  github: GitHubRepository,
  installation: Installation,
  say: (line: string) => void,
): Promise<SetupFinding[]> {
  if (listFederatedProviders(installation).length === 0) return [];
  const request = { file: PREFLIGHT_WORKFLOW, inputs: { [MODEL_TRIAL]: 'true' } };
  const run = await runTrial(github, request, (url) => say(`Making one tiny call to each model from a job: ${url}`));
  const wait = run.log.includes('trust rule') ? ' A new rule can take a few minutes to hold.' : '';
  const fix = `Correct that, and run \`open-autonomy provision\` again.${wait}`;
  return [
    run.passed
      ? passed('model', `A job's identity was accepted, and each model answered: ${run.url}`)
      : failed('model', `A job could not call its model: ${run.url}\n${run.log}`, fix),
  ];
}
