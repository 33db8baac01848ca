/** What agents that look at the whole repository are shown. */

import { type Agent, holds } from '@open-autonomy/core';
import {
  type ActiveRun,
  bullets,
  codeSpan,
  type Item,
  isAdviser,
  isPlanner,
  isProposer,
  isStrategist,
  oneLine,
  paragraphs,
  standingText,
  taskState,
  unfiledItems,
} from '@open-autonomy/gates';
import { plansAt } from '../backlog/plans.ts';
import { observeIfAny, observeWorld } from '../job/observe.ts';
import type { Pass } from '../log/transaction.ts';
import { CHARS } from './limits.ts';
import { newestWithin, quoted, type Section, section } from './section.ts';
import { decisionsText, discussion, itemText } from './thread.ts';

function listing(title: string, items: readonly Item[]): Section[] {
  const lines = items.map(({ number, kind, state, title: text }) => ({
    text: `#${number} (${state} ${kind}) ${oneLine(text, 120)}\n`,
  }));
  const shown = newestWithin(lines, CHARS.listing).map(({ text }) => text);
  const introduction = `The newest ${shown.length} of ${lines.length}. Anyone may have written these titles.`;
  return section(title, lines.length > 0 && quoted(introduction, shown.join(''), CHARS.listing), 'issues');
}

async function backlogSections(pass: Pass, backlog: NonNullable<ActiveRun['backlog']>): Promise<Section[]> {
  const share = Math.min(CHARS.body, CHARS.backlog / backlog.length / 3);
  const sections: Section[] = [];
  for (const { item } of backlog) {
    const situation = await observeIfAny(pass, item);
    if (!situation) continue;
    const { text, sources } = discussion(situation, share);
    const state = `State: ${taskState(situation.state)}. Pull request: ${situation.pull ? `#${situation.pull.number}` : 'none'}.`;
    sections.push(
      ...section(
        `To triage: #${item}`,
        paragraphs(itemText(situation, share), state, text, decisionsText(situation, share)),
        `item:${item}`,
        ...sources,
      ),
    );
  }
  return sections;
}

async function planningSections({ job }: Pass, agent: Agent, run: ActiveRun): Promise<Section[]> {
  const plans = await plansAt(job, run.base);
  const unfiled = unfiledItems(job.host, plans).map(({ id, title }) => `${codeSpan(id)}: ${oneLine(title, 200)}`);
  return [
    ...section(
      'Roadmap items without an issue',
      isPlanner(job.installation.profile, agent) && (bullets(unfiled) || 'None.'),
      'roadmap',
    ),
    ...listing('Existing issues', plans.issues),
  ];
}

export async function overviewSections(pass: Pass, agent: Agent, run: ActiveRun): Promise<Section[]> {
  const others = pass.index.runs.filter(({ admission }) => admission !== run.admission);
  const runs = others.map(
    ({ agent: name, item, startedAt }) => `${name}${item === null ? '' : ` on #${item}`}, since ${startedAt}`,
  );
  const active = section('Active runs', holds(agent, 'agent:list') && (bullets(runs) || 'None.'), 'runs');
  if (isPlanner(pass.job.installation.profile, agent) || isStrategist(agent))
    return [...(await planningSections(pass, agent, run)), ...active];
  const isGeneral = isAdviser(agent) || (run.item === null && agent.behavior.kind === 'skill');
  if (!run.backlog && !isGeneral) return active;
  // List closed items too, except for a triager, which has no use for them.
  const known = listing('Issues and pull requests', await pass.job.host.items({ state: run.backlog ? 'open' : 'all' }));
  const standing = section(
    'Where things stand',
    !run.backlog &&
      !isProposer(agent) &&
      quoted('From the decision log:', standingText(await observeWorld(pass)), CHARS.decisions),
    'log',
  );
  const flaky = section(
    'Checks that failed and then passed',
    agent.watches?.flaky_checks &&
      paragraphs(...pass.index.flaky.map(({ at, reason, log }) => quoted(`${at}: ${reason}`, log, CHARS.comment))),
    'flaky',
  );
  return [
    ...(run.item === null ? await backlogSections(pass, run.backlog ?? []) : []),
    ...known,
    ...standing,
    ...flaky,
    ...active,
  ];
}
