/** An item's page: why a maintainer is needed, the evidence, the change, the buttons, and what was said. */

import { explainRefusal } from '@open-autonomy/chat';
import { developerName, isOurs, type Situation, sameHeads } from '@open-autonomy/gates';
import { lookAtThread } from '@open-autonomy/runtime';
import { inButtonWords, toButtons } from '../buttons.ts';
import type { Page, Shown } from '../frame.ts';
import { findStartLink, lineMaker } from '../inbox.ts';
import { render } from '../render.ts';
import { readReverts } from '../reverts.ts';
import { findStanding } from '../standing.ts';
import { renderChange } from './change.ts';
import { readEvidence } from './evidence.ts';
import { listRecords, listRuns, listSaid, readOwnText } from './thread.ts';
import { listVersions, noteLook } from './versions.ts';

async function listParts(shown: Shown, { index, item }: Situation): Promise<object[]> {
  const parts = index.splits[item.number]?.parts ?? [];
  const toLine = await lineMaker(shown, index, []);
  const ended = { merged: ['Merged', 'good'], closed: ['Closed', 'plain'], skipped: ['Left out', 'plain'] };
  return Promise.all(
    parts.map(async ({ title, item: number, state }) => {
      const part = number === undefined ? undefined : await shown.connection.host.item(number);
      const line = part ? toLine(part) : { title, words: 'Being filed', tone: 'plain' };
      return state === 'open' ? line : { ...line, words: ended[state][0], tone: ended[state][1] };
    }),
  );
}

/**
 * `query.at` is the version that the page was opened with. A newer one never takes its place unasked, so that no button
 * can be pressed for a change that nobody has read.
 */
export async function showItem(shown: Shown, number: number, query: Record<string, string>): Promise<Page> {
  const { connection, link, operations } = shown;
  const { host, agentsHost, log } = connection;
  const installation = await operations.installation();
  const { situation, commands } = await lookAtThread({ installation, host: agentsHost, log }, number, host.self);
  const { item, pull, state, index, parent } = situation;
  const versions = listVersions(situation);
  const newest = versions.at(-1);
  const version = versions.find(({ head }) => sameHeads(state, head).includes(query.at ?? '')) ?? newest;
  const isStale = version !== newest;
  const lastSeen = newest && !isStale ? noteLook(connection, item.number, newest.head) : undefined;
  const earlier = version ? versions.slice(0, versions.indexOf(version)) : [];
  const takesComments = !isStale && pull?.state === 'open' && commands.length > 0;
  const view = version && {
    version,
    earlier,
    lastSeen,
    takesComments,
    query: { ...query, at: isStale ? version.head : '' },
  };
  const pr = pull?.number ?? state.branch.pulls.at(-1);
  const [evidence, change, reverted, parts, onLines, closedTimeline] = await Promise.all([
    version && readEvidence(host, state, version.head),
    view &&
      renderChange(shown, situation, view).catch((error: unknown) =>
        render('problem', { id: 'change', message: explainRefusal(error) }),
      ),
    readReverts(shown, situation.history).then((all) =>
      all.some(({ pr }) => pr === state.branch.merges.at(-1)?.record.pr),
    ),
    listParts(shown, situation),
    pr ? host.lineComments(pr) : [],
    pr && !pull && pr !== item.number ? agentsHost.timeline(pr) : situation.pullTimeline,
  ]);
  const known = { index, thread: state, isWorking: shown.isWorking(), moreLabels: pull?.labels, isReverted: reverted };
  const standing = findStanding(item, known);
  const { stop } = state.stint;
  const inWords = (text: string | null | undefined): string =>
    inButtonWords(text ?? '', developerName(situation), commands.includes('run …'));
  const revert = Object.values(index.proposals).find(({ reverts }) => reverts?.item === item.number)?.pr;
  const isStop = stop && standing.since === index.stops[item.number]?.since;
  const body = render('item', {
    item,
    standing,
    why: inWords(isStop ? stop.reason : standing.reason),
    next: isStop && !isStale && inWords(stop.next_action),
    proposal: pr !== item.number && pr,
    revert: revert && { number: revert, link: link(`/items/${revert}`) },
    turnDown: pull?.state === 'open' && isOurs(situation) && commands.length > 0 && link(`/items/${pull.number}/close`),
    pause: inWords(situation.repoPause),
    start: standing.words === 'Interrupted' && findStartLink(shown, index),
    spend: state.runs.spentCents,
    url: connection.urlOf(pr ? `pull/${pr}` : `issues/${item.number}`),
    parent: parent && { ...parent.item, link: link(`/items/${parent.item.number}`) },
    parts,
    asked: readOwnText(situation, item.author, item.body).trim(),
    criteria: state.triage.criteria?.detail.acceptance,
    newer: isStale && `${link(`/items/${item.number}`, { view: query.view, since: version?.sha })}#change`,
    version,
    evidence,
    change,
    action: link(`/items/${item.number}`),
    sha: pull?.state === 'open' ? version?.head : undefined,
    buttons: toButtons(commands.filter((command) => !isStale || !/^(?:approve|run)/.test(command))),
    isCalm: standing.group === 'working' || standing.group === 'merged' || !!revert || !!index.holds[item.number],
    said: listSaid({ ...situation, pullTimeline: closedTimeline }, onLines),
    runs: listRuns(shown, situation),
    records: listRecords(situation),
  });
  return { title: `#${item.number} ${item.title}`, body, pinned: { at: version?.head } };
}
