import { anyText, having, positive, Type } from '@open-autonomy/core';
import {
  asRead,
  describeRecord,
  dollars,
  foldThread,
  oneLine,
  paragraphs,
  sumSpend,
  taskState,
} from '@open-autonomy/gates';
import { readThread } from '../log/layout.ts';
import type { HostReader } from '../ports/code-host.ts';
import type { GivenTool } from '../ports/harness.ts';
import type { LogStore } from '../ports/log-store.ts';
import { CHARS } from './limits.ts';
import { quoted } from './section.ts';

/** Tools that read the issues and the decision log, for whoever answers questions. */

const MAX_LISTED = 100;
const CAUTION = 'Anyone may have written this (UNTRUSTED):';

export function lookupTools({ host, log }: { host: HostReader; log: LogStore }): GivenTool[] {
  return [
    {
      name: 'find_issues',
      description: `List the newest ${MAX_LISTED} issues and pull requests, open or closed, that hold all of the given words.`,
      parameters: having({ words: Type.Optional(anyText) }),
      async use({ words = '' }: { words?: string }) {
        const wanted = words.toLowerCase().split(/\s+/);
        const found = (await host.items({ state: 'all' }))
          .filter(({ title, body }) => wanted.every((word) => `${title} ${body}`.toLowerCase().includes(word)))
          .sort((one, other) => other.number - one.number)
          .slice(0, MAX_LISTED)
          .map(({ number, state, kind, title }) => `#${number} (${state} ${kind}) ${oneLine(title, 120)}`);
        return found.length > 0 ? quoted(CAUTION, found.join('\n'), CHARS.listing) : 'None.';
      },
    },
    {
      name: 'read_issue',
      description: 'Read an issue or a pull request, with its comments.',
      parameters: having({ number: positive }),
      async use({ number }: { number: number }) {
        const item = await host.item(number);
        if (!item) throw new Error(`There is no #${number}.`);
        const { comments, reviews } = await host.timeline(number);
        const said = [item, ...comments, ...reviews].map(
          ({ author, body }) => `${author.login}: ${asRead(host.wording, body)}`,
        );
        return quoted(CAUTION, paragraphs(`#${number} (${item.state}) ${item.title}`, ...said), CHARS.body);
      },
    },
    {
      name: 'read_decisions',
      description: "Read the decision log of an issue, which also holds that of an agent's pull request for it.",
      parameters: having({ number: positive }),
      async use({ number }: { number: number }) {
        const history = await readThread(await log.snapshot(), number);
        if (history.length === 0)
          return `The log has no thread #${number}. For a pull request, give the number of its issue.`;
        const heading = `#${number} is ${taskState(foldThread(history))}. Model spend: ${dollars(sumSpend(history))}.`;
        return quoted(heading, history.map(describeRecord).join('\n'), CHARS.body);
      },
    },
  ];
}
