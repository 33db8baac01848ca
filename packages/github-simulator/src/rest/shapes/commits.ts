import { type FileChange, listHunks } from '../../git/diff.ts';
import type { Commit, Signature } from '../../git/formats.ts';
import type { CheckRun, Status } from '../../model/items.ts';
import { apiUrl, nodeId, type Place, type Shape, userShape, webUrl } from './accounts.ts';

const ACTIONS_APP_ID = 15368;

export function gitCommitShape(place: Place, commit: Commit): Shape {
  const pointer = (sha: string): Shape => ({
    sha,
    url: apiUrl(place, `/git/commits/${sha}`),
    html_url: webUrl(place, `/commit/${sha}`),
  });
  return {
    ...pointer(commit.sha),
    node_id: nodeId('C', commit.sha),
    author: commit.author,
    committer: commit.committer,
    message: commit.message,
    tree: { sha: commit.tree, url: apiUrl(place, `/git/trees/${commit.tree}`) },
    parents: commit.parents.map(pointer),
    verification: {
      ...(place.repository.verified.has(commit.sha)
        ? { verified: true, reason: 'valid' }
        : { verified: false, reason: 'unsigned' }),
      signature: null,
      payload: null,
      verified_at: null,
    },
  };
}

export function commitShape(place: Place, commit: Commit): Shape {
  const { sha, node_id, html_url, parents, ...inner } = gitCommitShape(place, commit);
  const account = ({ email }: Signature): Shape | null => {
    const login = /^(?:\d+\+)?(.+)@users\.noreply\.github\.com$/.exec(email)?.[1];
    const user = place.world.users.get(login?.toLowerCase() ?? '');
    return user ? userShape(place.world, user) : null;
  };
  const url = apiUrl(place, `/commits/${commit.sha}`);
  return {
    ...{ sha, node_id, html_url, parents, url },
    comments_url: `${url}/comments`,
    commit: { ...inner, comment_count: 0 },
    author: account(commit.author),
    committer: account(commit.committer),
  };
}

export async function fileShapes(place: Place, from: string, to: string, files: FileChange[]): Promise<Shape[]> {
  const shapes: Shape[] = [];
  for (const file of files) {
    const path = encodeURIComponent(file.path);
    shapes.push({
      sha: file.sha,
      filename: file.path,
      previous_filename: file.previousPath,
      status: file.status,
      additions: file.additions,
      deletions: file.deletions,
      changes: file.additions + file.deletions,
      patch: await listHunks(place.repository.git, from, to, file),
      blob_url: webUrl(place, `/blob/${to}/${path}`),
      raw_url: webUrl(place, `/raw/${to}/${path}`),
      contents_url: apiUrl(place, `/contents/${path}?ref=${to}`),
    });
  }
  return shapes;
}

/** The combined status lists these, without their creators. */
export function simpleStatusShape(place: Place, status: Status): Shape {
  return {
    id: status.id,
    node_id: nodeId('SC', status.id),
    url: apiUrl(place, `/statuses/${status.sha}`),
    avatar_url: null,
    state: status.state,
    context: status.context,
    description: status.description,
    target_url: status.targetUrl,
    created_at: status.createdAt,
    updated_at: status.createdAt,
  };
}

export function statusShape(place: Place, status: Status): Shape {
  return { ...simpleStatusShape(place, status), creator: userShape(place.world, status.by.user) };
}

function actionsAppShape({ world }: Place): Shape {
  return {
    id: ACTIONS_APP_ID,
    node_id: nodeId('A', ACTIONS_APP_ID),
    slug: 'github-actions',
    name: 'GitHub Actions',
    description: null,
    owner: userShape(world, { login: 'github', id: 9919, type: 'Organization', token: '' }),
    external_url: world.url,
    html_url: `${world.url}/apps/github-actions`,
    created_at: '2018-07-30T09:30:17Z',
    updated_at: '2018-07-30T09:30:17Z',
    permissions: {},
    events: [],
  };
}

export function checkRunShape(place: Place, check: CheckRun): Shape {
  const url = apiUrl(place, `/check-runs/${check.id}`);
  const page = webUrl(place, check.runId ? `/actions/runs/${check.runId}/job/${check.id}` : `/runs/${check.id}`);
  return {
    id: check.id,
    node_id: nodeId('CR', check.id),
    name: check.name,
    head_sha: check.sha,
    status: check.status,
    conclusion: check.conclusion,
    started_at: check.startedAt,
    completed_at: check.completedAt,
    external_id: '',
    url,
    html_url: page,
    details_url: page,
    output: { ...check.output, annotations_count: 0, annotations_url: `${url}/annotations` },
    check_suite: { id: check.runId ?? check.id },
    app: actionsAppShape(place),
    pull_requests: [],
  };
}
