/** What people and agents have said, and the records beneath it. */

import {
  type Actor,
  type CodeComment,
  codeSpan,
  developerName,
  is,
  oneLine,
  parseCommand,
  readMarker,
  type Situation,
  STATUS_MARKER,
  sameActor,
  wholeTimeline,
  withoutEchoes,
} from '@open-autonomy/gates';
import { withoutOurTags } from '@open-autonomy/pages/markdown';
import { findLabel, inButtonWords } from '../buttons.ts';
import type { Shown } from '../frame.ts';
import { inStopWords } from '../standing.ts';

/** The markers of our comments that the thread leaves out, because the page shows their current content elsewhere. */
const STANDING = [STATUS_MARKER, 'evidence'];
const REVIEWED = {
  approved: 'approved',
  changes_requested: 'asked for changes',
  commented: 'reviewed',
  dismissed: 'reviewed',
};

interface Said {
  author: Actor;
  at: string;
  body: string;
  did?: string | undefined;
}

export function readOwnText(situation: Situation, author: Actor, body: string): string {
  if (!sameActor(author, situation.self)) return body;
  return inStopWords(inButtonWords(withoutOurTags(body), developerName(situation), !!situation.pull));
}

/** A command is shown as the button that gives it, with the words that came with it. */
function asPressed(said: Said): Said {
  const [first = '', ...rest] = said.body.trim().split('\n');
  const command = parseCommand(first);
  const words = `${command?.word} ${command?.argument}`.trim();
  const label = command && ((rest.length > 0 && findLabel(`${words} …`)) || findLabel(words));
  return label ? { ...said, did: `chose **${label}**`, body: rest.join('\n') } : said;
}

export function listSaid(situation: Situation, onLines: CodeComment[]): object[] {
  const { comments, reviews, commitComments } = wholeTimeline(situation);
  const all: Said[] = [
    ...comments.map(({ author, body, createdAt: at }) => asPressed({ author, body, at })),
    ...reviews.map(({ author, body, at, state }) => ({ author, body, at, did: REVIEWED[state] })),
    ...[...onLines, ...commitComments].map(({ author, body, createdAt: at, path, line }) => ({
      ...{ author, body, at },
      did: path && `on ${codeSpan(line ? `${path}:${line}` : path)}`,
    })),
  ];
  // An approval is asked for on both the issue and the pull request, and this page shows the two together.
  const echoes = situation.history.filter((record) => is(record, 'merge_gate/human_required'));
  const leftOut = new Set([...STANDING, ...echoes.map(({ id }) => `effect:${id}-0`)]);
  return all
    .filter(({ author, body }) => !(sameActor(author, situation.self) && leftOut.has(readMarker(body) ?? '')))
    .sort((one, other) => Date.parse(one.at) - Date.parse(other.at))
    .map(({ author, body, ...said }) => {
      const isAgent = sameActor(author, situation.self);
      return {
        ...said,
        isAgent,
        who: isAgent ? 'The agents' : author.login,
        text: readOwnText(situation, author, body).trim(),
      };
    });
}

export function listRuns({ link }: Shown, { state, item }: Situation): object[] {
  return state.runs.admitted.map(({ agent, created_at: at, detail }) => ({
    agent,
    at,
    link: link(`/runs/${encodeURIComponent(detail.assignment.run.id)}`, { item: item.number }),
  }));
}

export function listRecords(situation: Situation): object[] {
  return withoutEchoes(situation.history).map((record) => ({
    at: record.created_at,
    kind: `${record.stage}: ${record.decision}`,
    text: oneLine(inButtonWords(record.reason, developerName(situation)), is(record, 'develop') ? 300 : 1000),
  }));
}
