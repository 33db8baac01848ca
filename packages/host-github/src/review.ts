import { bullets, clip, codeSpan, paragraphs } from '@open-autonomy/gates';
import type { HostWriter, InlineComment } from '@open-autonomy/runtime';
import { unless } from './errors.ts';
import type { GitHubClient, RepoName } from './octokit.ts';

const BODY_LIMIT = 65_536;

function hunksCover(patch: string, line: number): boolean {
  return [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].some(
    ([, first, count = '1']) => line >= Number(first) && line < Number(first) + Number(count),
  );
}

/** The body comes through whole, since it may end in a marker. */
function bodyWith(body: string, strays: InlineComment[]): string {
  const list = bullets(strays.map(({ path, line, body: text }) => `${codeSpan(`${path}:${line}`)}: ${text}`));
  const room = BODY_LIMIT - body.length - 2;
  return paragraphs(body, room > 1 && clip(list, room));
}

/** GitHub rejects a whole review for one comment outside the diff, and does not say which. */
export function reviewPoster(octokit: GitHubClient, repo: RepoName): HostWriter['postReview'] {
  return async (pull, { sha, body, comments }) => {
    const target = { ...repo, pull_number: pull };
    const post = (anchored: InlineComment[]): Promise<unknown> =>
      octokit.rest.pulls.createReview({
        ...target,
        commit_id: sha,
        event: 'COMMENT',
        body: bodyWith(
          body,
          comments.filter((comment) => !anchored.includes(comment)),
        ),
        comments: anchored.map(({ path, line, body: text }) => ({ path, line, side: 'RIGHT', body: text })),
      });

    if (comments.length > 0) {
      if (await unless([422], post(comments))) return;
      const files = await octokit.paginate(octokit.rest.pulls.listFiles, { ...target, per_page: 100 });
      const patches = new Map(files.map(({ filename, patch }) => [filename, patch]));
      const anchored = comments.filter(({ path, line }) => hunksCover(patches.get(path) ?? '', line));
      if (anchored.length > 0 && (await unless([422], post(anchored)))) return;
    }
    await post([]);
  };
}
