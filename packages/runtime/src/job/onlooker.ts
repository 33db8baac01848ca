/** A thread as the gates see it, for a surface. It records nothing. */

import {
  type Actor,
  findCarriers,
  foldThread,
  LABEL,
  listAcceptedCommands,
  listThreadItems,
  mayWrite,
  type Situation,
} from '@open-autonomy/gates';
import { readThread } from '../log/layout.ts';
import { openLogView } from '../log/view.ts';
import type { Services } from '../services.ts';
import { cachedHost } from './cached-host.ts';
import { observeThread, pauseCarriers, threadNumber, type Viewpoint } from './observe.ts';

export interface ThreadLook {
  situation: Situation;
  /** The commands that would do something now, if the person who looks gave them. */
  commands: string[];
}

/** `host` is the one that the agents write through. `item` may be a thread's pull request. */
export async function lookAtThread(
  { installation, host: uncached, log }: Pick<Services, 'installation' | 'host' | 'log'>,
  item: number,
  asker: Actor,
): Promise<ThreadLook> {
  const { snapshot, index } = await openLogView(log);
  const host = cachedHost(uncached, (number) => listThreadItems(index, number));
  const viewpoint: Viewpoint = {
    job: { installation, host },
    index,
    now: () => host.now(),
    history: (thread) => readThread(snapshot, thread),
    state: async (thread) => foldThread(await readThread(snapshot, thread)),
  };
  const situation = await observeThread(viewpoint, await threadNumber(viewpoint, item), [asker]);
  const {
    now,
    item: { number },
  } = situation;
  const comment = { id: '', item: number, author: asker, body: '', createdAt: now, updatedAt: now };
  const access = await host.access(asker.login);
  const pausedBy = findCarriers(LABEL.repoPaused, index, await pauseCarriers(viewpoint));
  return {
    situation,
    commands: mayWrite(access) ? listAcceptedCommands(situation, { comment, access, pausedBy }) : [],
  };
}
