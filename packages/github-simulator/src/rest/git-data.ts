import { changedFiles, EMPTY_TREE, unifiedDiff } from '../git/diff.ts';
import type { Commit } from '../git/formats.ts';
import { buildSignature } from '../hosting/mergeability.ts';
import { changeRef } from '../hosting/refs.ts';
import { ApiError, notFound } from '../model/errors.ts';
import { commitNamed } from './checks.ts';
import { type Call, created, list, NO_CONTENT, query, Reply, type Route, refuseQuery, route } from './route.ts';
import { apiUrl, nodeId, type Shape, webUrl } from './shapes/accounts.ts';
import { commitShape, fileShapes, gitCommitShape } from './shapes/commits.ts';
import { simplePullShape } from './shapes/pulls.ts';

const MAX_FILES = 300;
const MAX_COMMITS = 250;

export async function commitAt(call: Call, name: string): Promise<Commit> {
  return (await call.repository.git.commit(await commitNamed(call, name))) ?? notFound();
}

function refuseEmpty({ repository }: Call): void {
  if (repository.git.refs.size === 0) throw new ApiError(409, 'Git Repository is empty.');
}

function refShape(call: Call, ref: string): Shape {
  const sha = call.repository.git.refs.get(ref) ?? notFound();
  return {
    ref,
    node_id: nodeId('REF', ref),
    url: apiUrl(call, `/git/${ref}`),
    object: { type: 'commit', sha, url: apiUrl(call, `/git/commits/${sha}`) },
  };
}

function existingRef(call: Call): { ref: string; sha: string } {
  const ref = `refs/${call.param('ref')}`;
  const sha = call.repository.git.refs.get(ref);
  if (!sha) throw new ApiError(422, 'Reference does not exist');
  return { ref, sha };
}

async function filesBetween(call: Call, from: string, to: string): Promise<Shape[]> {
  return fileShapes(call, from, to, (await changedFiles(call.repository.git, from, to)).slice(0, MAX_FILES));
}

async function compare(call: Call): Promise<unknown> {
  const { git } = call.repository;
  const range = call.param('basehead');
  const [base, head] = await Promise.all(range.split('...').map((name) => git.resolve(name)));
  const common = base && head && (await git.mergeBase(base, head));
  if (!base || !head || !common) notFound();
  if (call.headers.accept?.includes('diff')) return new Reply(200, await unifiedDiff(git, common, head));
  const [ahead, behind] = await Promise.all([git.commits(base, head), git.commits(head, base)]);
  const page = webUrl(call, `/compare/${range}`);
  return {
    url: apiUrl(call, `/compare/${range}`),
    ...{ html_url: page, permalink_url: page, diff_url: `${page}.diff`, patch_url: `${page}.patch` },
    base_commit: commitShape(call, await commitAt(call, base)),
    merge_base_commit: commitShape(call, await commitAt(call, common)),
    status: base === head ? 'identical' : common === base ? 'ahead' : common === head ? 'behind' : 'diverged',
    ahead_by: ahead.length,
    behind_by: behind.length,
    total_commits: ahead.length,
    commits: ahead.slice(-MAX_COMMITS).map((commit) => commitShape(call, commit)),
    files: await filesBetween(call, common, head),
  };
}

async function tree(call: Call): Promise<unknown> {
  const { git } = call.repository;
  const name = call.param('tree_sha');
  const commit = await git.resolve(name);
  const sha = commit ? (await commitAt(call, commit)).tree : name;
  if (!/^[0-9a-f]{40}$/.test(sha) || !(await git.ask(['cat-file', 'tree', sha]))) notFound();
  const entries = await git.entries(sha, query(call, 'recursive') === undefined ? '' : undefined);
  return {
    sha,
    url: apiUrl(call, `/git/trees/${sha}`),
    truncated: false,
    tree: entries.map(({ size, ...entry }) => (entry.type === 'blob' ? { ...entry, size } : entry)),
  };
}

export const gitDataRoutes: Route[] = [
  route('GET /commits', 'contents:read', async (call) => {
    refuseQuery(call, 'path', 'author', 'committer');
    refuseEmpty(call);
    const { git, defaultBranch } = call.repository;
    const head = (await git.resolve(query(call, 'sha') ?? defaultBranch)) ?? notFound();
    const [since, until] = [Date.parse(query(call, 'since') ?? ''), Date.parse(query(call, 'until') ?? '')];
    const commits = (await git.commits(undefined, head)).filter(
      ({ committer }) => !(Date.parse(committer.date) < since || Date.parse(committer.date) > until),
    );
    return list(call, commits.reverse(), (commit) => commitShape(call, commit));
  }),
  route('GET /commits/{commit_sha}/pulls', 'pull-requests:read', async (call) => {
    const sha = await commitNamed(call, call.param('commit_sha'));
    const pulls = call.repository.pulls().filter((pull) => pull.headSha === sha || pull.merged?.sha === sha);
    return list(call, pulls, (pull) => simplePullShape(call, pull));
  }),
  route('GET /commits/{ref+}', 'contents:read', async (call) => {
    refuseEmpty(call);
    const commit = await commitAt(call, call.param('ref'));
    if (call.headers.accept?.endsWith('.sha')) return new Reply(200, commit.sha);
    return {
      ...commitShape(call, commit),
      files: await filesBetween(call, commit.parents[0] ?? EMPTY_TREE, commit.sha),
    };
  }),
  route('GET /compare/{basehead+}', 'contents:read', compare),
  route('GET /git/commits/{commit_sha}', 'contents:read', async (call) =>
    gitCommitShape(call, (await call.repository.git.commit(call.param('commit_sha'))) ?? notFound()),
  ),
  route('POST /git/commits', 'contents:write', async (call) => {
    const { body, world, repository, by } = call;
    body.refuse('author', 'committer', 'signature');
    const [tree, parents, author] = [
      body.required('tree'),
      body.texts('parents') ?? [],
      buildSignature(world, by.user),
    ];
    if ((await repository.git.objects.read(tree))?.type !== 'tree') throw new ApiError(422, 'Tree SHA does not exist');
    const isBot = by.user.type === 'Bot';
    const committer = isBot ? buildSignature(world) : author;
    const sha = await repository.git.commitTree({
      tree,
      parents,
      message: body.required('message'),
      author,
      committer,
    });
    if (isBot) repository.verified.add(sha);
    return created(gitCommitShape(call, await commitAt(call, sha)));
  }),
  route('GET /git/trees/{tree_sha+}', 'contents:read', tree),
  route('GET /git/blobs/{file_sha}', 'contents:read', async (call) => {
    const sha = call.param('file_sha');
    const blob = (/^[0-9a-f]{40}$/.test(sha) && (await call.repository.git.blob(sha))) || notFound();
    const url = apiUrl(call, `/git/blobs/${sha}`);
    return {
      sha,
      url,
      node_id: nodeId('B', sha),
      size: blob.length,
      encoding: 'base64',
      content: blob.toString('base64'),
    };
  }),
  route('GET /git/ref/{ref+}', 'contents:read', (call) => {
    refuseEmpty(call);
    return refShape(call, `refs/${call.param('ref')}`);
  }),
  route('GET /git/matching-refs/{ref+}', 'contents:read', (call) =>
    [...call.repository.git.refs.keys()]
      .filter((ref) => ref.startsWith(`refs/${call.param('ref')}`))
      .sort()
      .map((ref) => refShape(call, ref)),
  ),
  route('POST /git/refs', 'contents:write', async (call) => {
    const ref = call.body.required('ref');
    if (!/^refs\/.+\/./.test(ref)) throw new ApiError(422, `${ref} is not a valid ref name.`);
    if (call.repository.git.refs.has(ref)) throw new ApiError(422, 'Reference already exists');
    await changeRef(call, { ref, after: await commitNamed(call, call.body.required('sha')) }, 'api');
    return created(refShape(call, ref));
  }),
  route('PATCH /git/refs/{ref+}', 'contents:write', async (call) => {
    const { ref, sha } = existingRef(call);
    const after = await commitNamed(call, call.body.required('sha'));
    if (!call.body.flag('force') && !(await call.repository.git.isAncestor(sha, after))) {
      throw new ApiError(422, 'Update is not a fast forward');
    }
    await changeRef(call, { ref, after }, 'api');
    return refShape(call, ref);
  }),
  route('DELETE /git/refs/{ref+}', 'contents:write', async (call) => {
    await changeRef(call, { ref: existingRef(call).ref, after: undefined }, 'api');
    return NO_CONTENT;
  }),
];
