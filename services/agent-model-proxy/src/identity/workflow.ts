import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import type { Sql } from '../store/store.ts';
import { CLOCK_TOLERANCE_SECONDS, type Claims } from './oidc.ts';
import { distrust } from './trust.ts';

// These run under the default branch's ref on behalf of a pull request, which anyone can open.
const FOREIGN_EVENTS = new Set(['pull_request_target', 'workflow_run']);

/** Why this job may not open or close budgets, if it may not. */
export function distrustOfJob({ trust, workflows }: Settings['oidc'], claims: Claims): string | undefined {
  const { repository: repo, repository_id: repositoryId, repository_owner_id: ownerId, ref, workflow_ref } = claims;
  const untrusted = distrust(trust, { repo, repositoryId, ownerId, ref });
  if (untrusted) return untrusted;
  if (FOREIGN_EVENTS.has(claims.event_name)) {
    return `A run started by ${claims.event_name} gets no budget. Start the agent by workflow_dispatch.`;
  }

  const [folder, suffix] = [`${repo}/.github/workflows/`, `@${ref}`];
  const isOwn = workflow_ref.startsWith(folder) && workflow_ref.endsWith(suffix);
  if (!isOwn || (claims.job_workflow_ref ?? workflow_ref) !== workflow_ref) {
    return `The job must be defined in a workflow of ${repo} on ${ref}, not in ${isOwn ? claims.job_workflow_ref : workflow_ref}.`;
  }
  const file = workflow_ref.slice(folder.length, -suffix.length);
  if (workflows && !workflows.includes(file)) {
    return `This proxy does not trust the workflow ${file}. Its operator can add it to MODEL_PROXY_WORKFLOWS.`;
  }
  return undefined;
}

/** Binds a token to the first request that it came with. Only that same request can be repeated with it. */
export async function spendIdentity(sql: Sql, claims: Claims, purpose: string): Promise<void> {
  const [used] = await sql.all<{ purpose: string }>(
    `INSERT INTO used_identities (id, purpose, expires_at) VALUES (?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET id = excluded.id RETURNING purpose`,
    claims.jti,
    purpose,
    // Kept for a second tolerance, since instances' clocks differ.
    Math.ceil(claims.exp + 2 * CLOCK_TOLERANCE_SECONDS) * 1000,
  );
  if (used?.purpose !== purpose)
    throw new Refusal(401, 'oidc_replayed', 'This OIDC token has been used. Request a new one for each call.');
}

export function forgetExpiredIdentities(sql: Sql, now: number): Promise<void> {
  return sql.run('DELETE FROM used_identities WHERE expires_at < ?', now);
}
