import { describeAside, describeCost, MAX_MESSAGE_CHARS } from '@open-autonomy/chat';
import { printable, UserError } from '@open-autonomy/core';
import type { RepositoryOptions } from '@open-autonomy/operator/connection';
import { withOperations } from '@open-autonomy/operator/operations';
import type { Listener } from '@open-autonomy/runtime';
import { show } from '../terminal/output.ts';
import { untilInterrupted } from '../terminal/signals.ts';

export function runAsk(text: string, options: RepositoryOptions): Promise<void> {
  if (text.trim() === '' || text.length > MAX_MESSAGE_CHARS)
    throw new UserError(`A question has from 1 to ${MAX_MESSAGE_CHARS} characters.`);
  const listener: Listener = {
    watch(event) {
      const aside = describeAside(event);
      if (aside) console.error(printable(aside));
    },
    allows: async () => false,
  };
  return untilInterrupted((signal) =>
    withOperations({ ...options, command: 'ask' }, signal, async ({ operations, connection }) => {
      const answer = await operations.answer({
        login: connection.host.self.login,
        text,
        earlier: [],
        tools: [],
        listener,
        signal,
      });
      if (answer.run?.hasFailed) throw new UserError(answer.text);
      show(options, { answer: answer.text, run: answer.run?.id, usd_cents: answer.run?.usdCents }, () => answer.text);
      if (!options.json) console.error(describeCost(answer));
    }),
  );
}
