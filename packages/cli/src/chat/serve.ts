import { join } from 'node:path';
import { Hub } from '@open-autonomy/chat';
import { createSurfaces } from '@open-autonomy/chat/surfaces';
import { UserError } from '@open-autonomy/core';
import { withSavedKeys } from '@open-autonomy/engine/saved-keys';
import type { RepositoryOptions } from '@open-autonomy/operator/connection';
import { withOperations } from '@open-autonomy/operator/operations';
import { secretsIn, takeLock } from '@open-autonomy/substrate-local';
import { eventLine, print } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';

export function serveChat(options: RepositoryOptions): Promise<void> {
  const say = (line: string): void => print(eventLine(line));
  return untilInterrupted((signal) =>
    withOperations({ ...options, command: 'chat' }, signal, async ({ operations, connection }) => {
      // Allow only one server. Two would each send every notice, and each honour a button once.
      const lock = takeLock(join(connection.stateDir, 'chat-lock'), 'chat serve');
      if ('holder' in lock)
        throw new UserError(`\`chat serve\` is already running here, as process ${lock.holder.pid}.`);
      try {
        const { surfaces, secrets: tokens } = createSurfaces(
          (await operations.installation()).policy,
          process.env,
          say,
        );
        const secrets = [...tokens, ...secretsIn(withSavedKeys(process.env)), connection.remote.token ?? []].flat();
        say(`Serving ${operations.name}. Ctrl-C stops.`);
        await new Hub({ operations, secrets, say, signal }).serve(surfaces);
      } finally {
        lock.release();
      }
    }),
  );
}
