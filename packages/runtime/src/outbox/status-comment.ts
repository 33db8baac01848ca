import {
  inertMarkdown,
  mayCreateStatus,
  readMarker,
  redact,
  STATUS_MARKER,
  sameActor,
  statusText,
  withMarker,
} from '@open-autonomy/gates';
import type { Job } from '../job/job.ts';
import { observeIfAny, threadNumber } from '../job/observe.ts';
import { beginPass } from '../log/transaction.ts';
import { HostError } from '../ports/code-host.ts';

/** Time enough for another job to post the comment that it has just recorded. */
const CREATION_MS = 3000;

/** Brings an item's one status comment up to date. Only for the run `creator` is one made. False if there is none. */
export async function showStatus(
  job: Job,
  item: number,
  note: string | undefined,
  creator: string | undefined,
): Promise<boolean> {
  const pass = await beginPass(job);
  const situation = await observeIfAny(pass, await threadNumber(pass, item));
  if (!situation) return true;
  const { timeline, self } = situation;
  const shown = timeline.comments.find(
    ({ author, body }) => sameActor(author, self) && readMarker(body) === STATUS_MARKER,
  );
  const body = withMarker(STATUS_MARKER, inertMarkdown(redact(statusText(situation, note), job.secrets)));
  if (shown && shown.body !== body) await job.host.editComment(shown.id, body);
  const creates = !shown && creator !== undefined && mayCreateStatus(situation, creator);
  if (creates) await job.host.comment(situation.item.number, body);
  return creates || !!shown;
}

export async function ensureStatus(job: Job, item: number, note: string, creator: string): Promise<void> {
  if (await showStatus(job, item, note, creator)) return;
  await job.sleep(CREATION_MS);
  job.host.forget();
  if (await showStatus(job, item, note, creator)) return;
  throw new HostError('unavailable', 'Another job has yet to make the status comment.');
}
