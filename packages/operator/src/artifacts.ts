import type { RunIdentity } from '@open-autonomy/gates';
import { type RepositoryAccess, unless } from '@open-autonomy/host-github';
import { unzipSync } from 'fflate';

/** The largest artifact that is downloaded. It is more than a transcript and a change may hold. */
const MAX_BYTES = 200 * 2 ** 20;

/** Reads a file from the artifact of a run's `work` job. It keeps the last one, since its page is asked for again and again. */
export function artifactReader({
  octokit,
  repo,
}: RepositoryAccess): (run: RunIdentity, file: string) => Promise<string | undefined> {
  const { actions } = octokit.rest;
  let last: { key: string; text: string } | undefined;
  return async ({ id, attempt }, file) => {
    const key = `${id}/${attempt}/${file}`;
    if (last?.key === key) return last.text;
    const query = { ...repo, run_id: Number(id), name: `work-${attempt}` };
    const [artifact] = (await unless([404], actions.listWorkflowRunArtifacts(query)))?.data.artifacts ?? [];
    if (!artifact || artifact.expired || artifact.size_in_bytes > MAX_BYTES) return undefined;
    const zip = await unless(
      [410],
      actions.downloadArtifact({ ...repo, artifact_id: artifact.id, archive_format: 'zip' }),
    );
    const filter = (entry: { name: string; originalSize: number }): boolean =>
      entry.name === file && entry.originalSize <= MAX_BYTES;
    const bytes = zip && unzipSync(new Uint8Array(zip.data as ArrayBuffer), { filter })[file];
    last = bytes && { key, text: Buffer.from(bytes).toString() };
    return last?.text;
  };
}
