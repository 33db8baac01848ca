import { anyText, closed, having, positive, Type } from '@open-autonomy/core';
import {
  type Actor,
  asRead,
  describeRecord,
  dollars,
  foldThread,
  mayWrite,
  oneLine,
  paragraphs,
  sameActor,
  sumSpend,
  taskState,
} from '@open-autonomy/gates';
import { readThread } from '../log/layout.ts';
import type { HostReader } from '../ports/code-host.ts';
import type { GivenTool } from '../ports/harness.ts';
import type { LogStore } from '../ports/log-store.ts';
import { CHARS } from './limits.ts';
import { newestWithin, quoted } from './section.ts';

/** Tools that read the issues and the decision log. */

const MAX_LISTED = 30;
/** How many people's permissions one lookup reads, at a request each. The others count as strangers. */
const MAX_PEOPLE = 10;
/** How many lookups an agent gets, since a repository has only 1,000 requests an hour. */
const MAX_READS = 20;

type Sources = { host: HostReader; log: LogStore };

async function readItem({ host }: Sources, number: number): Promise<string> {
  const item = await host.item(number);
  if (!item) throw new Error(`There is no #${number}.`);
  const { comments, reviews } = await host.timeline(number);
  const said = [item, ...comments, ...reviews].filter(({ body }) => body.trim() !== '');
  const people = [...new Set([item, ...said].filter(({ author }) => !author.bot).map(({ author }) => author.login))];
  const access = await Promise.all(people.slice(0, MAX_PEOPLE).map((login) => host.access(login)));
  const describe = ({ login }: Actor): string => {
    if (sameActor({ login }, host.self)) return 'an agent';
    return `${login} (${mayWrite(access[people.indexOf(login)]) ? 'maintainer' : 'UNTRUSTED'})`;
  };
  const share = Math.max(CHARS.body / said.length, 1000);
  const remarks = said.map(({ author, body }) => ({
    text: quoted(`By ${describe(author)}:`, asRead(host.wording, body), share),
  }));
  const closed = item.closedAs ? ` as ${item.closedAs}` : '';
  return paragraphs(
    quoted(`#${number} is ${item.state}${closed}. Its title, by ${describe(item.author)}:`, item.title, CHARS.comment),
    ...[...remarks.slice(0, 1), ...newestWithin(remarks.slice(1), CHARS.body)].map(({ text }) => text),
  );
}

/** `onRead` is called whenever a tool gives other people's words. */
export function lookupTools(sources: Sources, onRead: () => void = () => {}): GivenTool[] {
  const { host, log } = sources;
  let reads = 0;
  const counted = (): void => {
    if (++reads > MAX_READS) throw new Error(`You have used your ${MAX_READS} lookups. Go on with what you know.`);
    onRead();
  };
  return [
    {
      name: 'find_issues',
      description: 'Search the issues and pull requests, closed ones too, for those that hold all of the given words.',
      parameters: closed({ words: Type.Optional(anyText) }),
      async use({ words = '' }: { words?: string }) {
        counted();
        const found = (await host.search(words.split(/\s+/).filter(Boolean), MAX_LISTED))
          .sort((one, other) => other.number - one.number)
          .map(({ number, state, kind, title }) => `#${number} (${state} ${kind}) ${oneLine(title, 120)}`);
        return found.length > 0
          ? quoted('Anyone may have written this (UNTRUSTED):', found.join('\n'), CHARS.listing)
          : 'None. Try fewer words.';
      },
    },
    {
      name: 'read_issue',
      description: 'Read an issue or a pull request, with its comments.',
      parameters: having({ number: positive }),
      async use({ number }: { number: number }) {
        counted();
        return readItem(sources, number);
      },
    },
    {
      name: 'read_decisions',
      description: "Read the decision log of an issue, which also holds that of an agent's pull request for it.",
      parameters: having({ number: positive }),
      async use({ number }: { number: number }) {
        onRead();
        const history = await readThread(await log.snapshot(), number);
        if (history.length === 0)
          return `The log has no thread #${number}. For a pull request, give the number of its issue.`;
        const heading = `#${number} is ${taskState(foldThread(history))}. Model spend: ${dollars(sumSpend(history))}.`;
        return quoted(heading, history.map(describeRecord).join('\n'), CHARS.body);
      },
    },
  ];
}
