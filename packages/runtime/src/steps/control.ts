import { describeError } from '@open-autonomy/core';
import { type Comment, codeBlock, mayWrite, paragraphs, parseCommand, redact, withMarker } from '@open-autonomy/gates';
import { obeyCommands } from '../control/commands.ts';
import { sweep } from '../control/sweep.ts';
import { drive } from '../job/drive.ts';
import { endJob, startJob } from '../job/job.ts';
import { threadNumber } from '../job/observe.ts';
import type { CodeHost } from '../ports/code-host.ts';
import type { Services } from '../services.ts';

/** An event only says where to look. */
export type Occasion = { comment: Comment } | { item: number } | 'sweep';

/** Answers a maintainer's command that could not even be recorded, as under a broken policy. */
export async function apologise(host: CodeHost, { author, body, item }: Comment, error: unknown): Promise<void> {
  if (!parseCommand(body) || author.bot || !mayWrite(await host.access(author.login))) return;
  const cause = codeBlock(redact(describeError(error)).slice(0, 10_000));
  const text = paragraphs(
    'This command could not be carried out.',
    cause,
    'If the cause is removed within a day, the hourly sweep carries it out.',
  );
  await host.comment(item, withMarker('fault', text));
}

/** Obeys commands, posts the review's status, and merges. */
export async function control(services: Services, occasion: Occasion): Promise<void> {
  const job = startJob(services, 'control', 'control');
  if (occasion === 'sweep') {
    await sweep(job);
    return endJob(job);
  }
  const [item, comment] = 'comment' in occasion ? [occasion.comment.item, occasion.comment] : [occasion.item];
  try {
    if (!(await obeyCommands(job, item, comment))) {
      await drive(job, { decide: async (pass) => [await threadNumber(pass, item)], adopts: () => true });
    }
  } catch (error) {
    if (comment && job.written.length === 0) await apologise(job.host, comment, error).catch(() => undefined);
    throw error;
  }
  endJob(job);
}
