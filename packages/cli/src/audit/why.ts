import { UserError } from '@open-autonomy/core';
import {
  type DecisionRecord,
  describeRevert,
  describeUnmetRule,
  dollars,
  findEdits,
  findGaps,
  findUnmetRule,
  foldThread,
  type History,
  type LogIndex,
  oneLine,
  paragraphs,
  recordsAbout,
  sumSpend,
  taskState,
} from '@open-autonomy/gates';
import { type AuditFlags, withTrail } from '@open-autonomy/operator/audit/trail';
import { indent, show } from '../terminal/output.ts';

function describeDecision(
  { created_at, stage, decision, actor, run_id, reason }: DecisionRecord,
  at: number,
  all: History,
): string {
  const heading = `${created_at.slice(0, 16).replace('T', ' ')}  ${stage}: ${decision}  (${actor}, run ${run_id})`;
  return reason === all[at - 1]?.reason ? heading : `${heading}\n${indent(oneLine(reason, 1000), '    ')}`;
}

function describeThread(index: LogIndex, item: number | null, history: History): string {
  const state = foldThread(history);
  const { stop } = state.stint;
  const heading =
    item === null ? 'The repository' : `#${item} is ${taskState(state)}. Model spend: ${dollars(sumSpend(history))}.`;
  return paragraphs(
    heading,
    history.map(describeDecision).join('\n'),
    item !== null && describeUnmetRule(index, item),
    stop && `Next: ${stop.next_action}`,
  );
}

export async function runWhy(subject: string, flags: AuditFlags): Promise<void> {
  if (!/^(?:#?\d+|[0-9a-f]{7,40}|run:\S+)$/i.test(subject.trim())) {
    throw new UserError(
      `\`${subject}\` is not an item. Give a number such as 7, at least seven digits of a commit, or run:ID.`,
    );
  }
  await withTrail(flags, async (trail) => {
    const [read, rewrites] = await Promise.all([trail.archive.threadsAbout(subject), trail.rewrites()]);
    const decisions = recordsAbout(read, subject);
    const tampering = [...rewrites, ...findEdits(read), ...findGaps(trail.archive.places, trail.index.seq)];
    const reverts = await trail.reverts(decisions);
    const threads = [...new Set(decisions.map(({ issue }) => issue))].map((item) => ({
      item,
      history: decisions.filter(({ issue }) => issue === item),
    }));
    const items = threads.flatMap(({ item, history }) =>
      item === null
        ? []
        : [{ item, state: taskState(foldThread(history)), rule: findUnmetRule(trail.index, item) ?? null }],
    );
    const warning =
      tampering.length > 0 &&
      `WARNING: this log cannot be trusted. Run \`open-autonomy doctor\`.\n${indent(tampering.slice(0, 10).join('\n'))}`;
    const nothing = decisions.length === 0 && `The log of ${trail.name} holds no decision about ${subject}.`;
    show(flags, { repository: trail.name, subject, items, decisions, reverts, tampering }, () =>
      paragraphs(
        ...threads.map(({ item, history }) => describeThread(trail.index, item, history)),
        reverts.map(describeRevert).join('\n'),
        nothing,
        warning,
      ),
    );
    if (warning || nothing) process.exitCode = 1;
  });
}
