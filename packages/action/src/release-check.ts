import { codeSpan, paragraphs, readMarker, withMarker } from '@open-autonomy/gates';
import type { CodeHost } from '@open-autonomy/runtime';
import isNewer from 'semver/functions/gt.js';
import { fetchRelease, type UpgradeAccess, upgradeWith } from './release-package.ts';

export interface ReleaseCheck {
  host: Pick<CodeHost, 'self' | 'items' | 'createIssue' | 'editItem' | 'closeItem'>;
  /** The release that compiled this installation. */
  installed: string;
  /** The variable AUTONOMY_RELEASE_URL. It has no default: only the owner can say whose releases to trust. */
  releaseUrl: string | undefined;
  /** Present when the owner supplied AUTONOMY_UPGRADE_TOKEN. */
  upgrade?: UpgradeAccess | undefined;
}

const MARKER_PREFIX = 'release:';

const BY_HAND =
  "Install that release, and run `open-autonomy upgrade --pr` in a checkout. A workflow's own token cannot change " +
  'workflow files, so this check opens the pull request only when the secret `AUTONOMY_UPGRADE_TOKEN` is set.';

/** Keeps one issue about a newer release, and says what it did. Throws when the release or the upgrade fails. */
export async function checkRelease({ host, installed, releaseUrl, upgrade }: ReleaseCheck): Promise<string> {
  if (!releaseUrl) return 'Not looking for a newer release, because the variable AUTONOMY_RELEASE_URL is not set.';
  const release = await fetchRelease(releaseUrl);

  const notices = (await host.items({ state: 'all', creator: host.self.login })).filter((item) =>
    readMarker(item.body)?.startsWith(MARKER_PREFIX),
  );
  const open = notices.find((item) => item.state === 'open');
  if (!isNewer(release.version, installed)) {
    if (open) await host.closeItem(open.number, 'completed');
    return `Release ${installed} is up to date.`;
  }
  const marker = MARKER_PREFIX + release.version;
  if (!open && notices.some((item) => readMarker(item.body) === marker)) {
    return `Release ${release.version} is available, and its issue was closed.`;
  }

  const notify = async (next: string): Promise<number> => {
    const title = `open-autonomy ${release.version} is available`;
    const body = withMarker(
      marker,
      paragraphs(`This repository runs ${codeSpan(installed)}.`, next, 'Close this issue to skip this release.'),
    );
    if (!open) return host.createIssue({ title, body, labels: [] });
    if (open.body !== body) await host.editItem(open.number, { title, body });
    return open.number;
  };

  if (!upgrade) return `Release ${release.version} is available: see issue ${await notify(BY_HAND)}.`;
  const pull = await upgradeWith(release, upgrade).catch(async (error: unknown) => {
    await notify(
      "The pull request could not be opened, and this workflow's log says why. To open it yourself, install that release and run `open-autonomy upgrade --pr`.",
    );
    throw error;
  });
  const issue = await notify(pull === undefined ? BY_HAND : `The upgrade and its migration notes are in #${pull}.`);
  return `Release ${release.version} is available: see issue ${issue}.`;
}
