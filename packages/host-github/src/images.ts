import { readBody } from '@open-autonomy/core';
import type { Image } from '@open-autonomy/gates';
import type { GitHubClient, RepoName } from './octokit.ts';

const MAX_IMAGES = 4;
/** The largest image that is attached. In base64 it makes the 5 MB that Anthropic takes. */
const MAX_BYTES = 3_750_000;
const TIMEOUT_MS = 30_000;

/**
 * Whether an image's address is GitHub's, which keeps uploads itself and proxies images from elsewhere. Any other
 * address is not ours to fetch.
 */
function isGitHubs(url: URL, page: string): boolean {
  return (
    url.origin === new URL(page).origin ||
    (url.protocol === 'https:' && url.hostname.endsWith('.githubusercontent.com'))
  );
}

/**
 * Downloads an item's images. Only the rendered body has addresses that work in a private repository, for a few minutes
 * and with no token.
 */
export async function readImages(octokit: GitHubClient, repo: RepoName, number: number): Promise<Image[]> {
  const { data } = await octokit.rest.issues.get({ ...repo, issue_number: number, mediaType: { format: 'full' } });
  const sources = [...(data.body_html ?? '').matchAll(/<img\s(?:[^>]*\s)?src="([^"]+)"/g)].map(([, source = '']) =>
    source.replaceAll('&amp;', '&'),
  );
  const urls = [...new Set(sources)].filter(
    (source) => URL.canParse(source) && isGitHubs(new URL(source), data.html_url),
  );
  const downloads = urls.slice(0, MAX_IMAGES).map(async (url): Promise<Image[]> => {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const mediaType = response.headers.get('content-type') ?? '';
    const bytes = await readBody(response, MAX_BYTES);
    return bytes && response.ok && /^image\/(?:png|jpeg|gif|webp)$/.test(mediaType) ? [{ mediaType, bytes }] : [];
  });
  // Leave out an image whose download fails. The prompt says how many are attached, and the work can go on.
  return (await Promise.allSettled(downloads)).flatMap((download) =>
    download.status === 'fulfilled' ? download.value : [],
  );
}
