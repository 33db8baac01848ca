import { type WorkflowFile, workflowEntry } from '../../actions/catalogue.ts';
import type { Artifact, Run } from '../../model/repository.ts';
import type { Job } from '../../model/runs.ts';
import { apiUrl, nodeId, type Place, repositoryShape, type Shape, userShape, webUrl } from './accounts.ts';

export function workflowShape(place: Place, { path, workflow }: WorkflowFile): Shape {
  const { id, disabled } = workflowEntry(place, path);
  return {
    id,
    node_id: nodeId('W', id),
    name: workflow?.name ?? path,
    path,
    state: disabled ? `disabled_${disabled}` : 'active',
    url: apiUrl(place, `/actions/workflows/${id}`),
    html_url: webUrl(place, `/blob/${place.repository.defaultBranch}/${path}`),
    badge_url: webUrl(place, `/workflows/${id}/badge.svg`),
    created_at: place.repository.createdAt,
    updated_at: place.repository.createdAt,
  };
}

export function runShape(place: Place, run: Run): Shape {
  const { world, repository } = place;
  const url = apiUrl(place, `/actions/runs/${run.id}`);
  const workflowId = workflowEntry(place, run.path).id;
  const pull = run.pull === undefined ? undefined : repository.pull(run.pull);
  const repo = { id: repository.id, name: repository.name, url: apiUrl(place) };
  return {
    id: run.id,
    node_id: nodeId('WFR', run.id),
    name: run.workflow?.name ?? run.path,
    display_title: run.title,
    path: run.path,
    event: run.event,
    status: run.status,
    conclusion: run.conclusion,
    run_number: run.number,
    run_attempt: run.attempt,
    workflow_id: workflowId,
    check_suite_id: run.id,
    head_branch: run.headBranch,
    head_sha: run.headSha,
    head_commit: null,
    actor: userShape(world, run.actor),
    triggering_actor: userShape(world, run.triggeringActor),
    repository: repositoryShape(place),
    head_repository: repositoryShape({ world, repository: pull?.headRepository ?? repository }),
    // GitHub leaves this empty for a fork's pull request.
    pull_requests: (pull && !run.fromFork ? [pull] : []).map(({ id, item, head, headSha, base, baseSha }) => ({
      id,
      number: item.number,
      url: apiUrl(place, `/pulls/${item.number}`),
      head: { ref: head, sha: headSha, repo },
      base: { ref: base, sha: baseSha, repo },
    })),
    url,
    html_url: webUrl(place, `/actions/runs/${run.id}`),
    ...Object.fromEntries(
      ['jobs', 'logs', 'artifacts', 'cancel', 'rerun'].map((name) => [`${name}_url`, `${url}/${name}`]),
    ),
    check_suite_url: apiUrl(place, `/check-suites/${run.id}`),
    workflow_url: apiUrl(place, `/actions/workflows/${workflowId}`),
    created_at: run.createdAt,
    run_started_at: run.startedAt,
    updated_at: run.updatedAt,
  };
}

export function jobShape(place: Place, run: Run, job: Job, attempt: number): Shape {
  return {
    id: job.number,
    node_id: nodeId('CR', job.number),
    run_id: run.id,
    run_attempt: attempt,
    name: job.name,
    workflow_name: run.workflow?.name ?? run.path,
    status: job.status,
    conclusion: job.conclusion,
    head_sha: run.headSha,
    head_branch: run.headBranch,
    labels: job.labels,
    steps: job.steps,
    ...{ runner_id: null, runner_name: null, runner_group_id: null, runner_group_name: null },
    url: apiUrl(place, `/actions/jobs/${job.number}`),
    run_url: apiUrl(place, `/actions/runs/${run.id}`),
    check_run_url: apiUrl(place, `/check-runs/${job.number}`),
    html_url: webUrl(place, `/actions/runs/${run.id}/job/${job.number}`),
    created_at: job.createdAt,
    started_at: job.startedAt ?? job.createdAt,
    completed_at: job.completedAt,
  };
}

export function artifactShape(place: Place, artifact: Artifact): Shape {
  const url = apiUrl(place, `/actions/artifacts/${artifact.id}`);
  const { run } = artifact;
  return {
    id: artifact.id,
    node_id: nodeId('AR', artifact.id),
    name: artifact.name,
    size_in_bytes: artifact.size,
    url,
    archive_download_url: `${url}/zip`,
    expired: artifact.expiresAt <= place.world.clock.stamp(),
    created_at: artifact.createdAt,
    updated_at: artifact.createdAt,
    expires_at: artifact.expiresAt,
    workflow_run: {
      id: run.id,
      repository_id: place.repository.id,
      head_branch: run.headBranch,
      head_sha: run.headSha,
    },
  };
}
