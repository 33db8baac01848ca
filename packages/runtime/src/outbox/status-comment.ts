import { inertMarkdown, markerOf, STATUS_MARKER, sameActor, statusText, withMarker } from '@open-autonomy/gates';
import type { Job } from '../job/job.ts';
import { observeIfAny, threadNumber } from '../job/observe.ts';
import { beginPass } from '../log/transaction.ts';

/** Brings an item's one status comment up to date. Without `create`, an item that has none gets none. */
export async function showStatus(job: Job, item: number, note: string | undefined, create: boolean): Promise<void> {
  const pass = await beginPass(job);
  const situation = await observeIfAny(pass, await threadNumber(pass, item));
  if (!situation) return;
  const { timeline, self } = situation;
  const shown = timeline.comments.find(
    ({ author, body }) => sameActor(author, self) && markerOf(body) === STATUS_MARKER,
  );
  const body = withMarker(STATUS_MARKER, inertMarkdown(statusText(situation, note)));
  if (shown && shown.body !== body) await job.host.editComment(shown.id, body);
  if (!shown && create) await job.host.comment(situation.item.number, body);
}
