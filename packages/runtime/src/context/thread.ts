/** What has been said and decided on one thread. */
import {
  after,
  bullets,
  clip,
  codeSpan,
  describeRecord,
  faultsOf,
  is,
  isTrusted,
  lastOf,
  notBefore,
  oneLine,
  paragraphs,
  parseCommand,
  type Situation,
  sameActor,
  shortSha,
  wholeTimeline,
} from '@open-autonomy/gates';
import type { HostReader } from '../ports/index.ts';
import { CHARS } from './limits.ts';
import { newestWithin, quoted, type Section, section, standingOf } from './section.ts';

type LineComments = Awaited<ReturnType<HostReader['lineComments']>>;

export function itemText(situation: Situation, limit: number): string {
  const { number, kind, title, body, author, labels } = situation.item;
  const introduction = `${kind === 'issue' ? 'Issue' : 'Pull request'} #${number}, by ${standingOf(situation, author)}. Labels: ${labels.map(codeSpan).join(', ') || 'none'}.`;
  return quoted(introduction, paragraphs(title, body.replace(/^<!-- open-autonomy:.*\n/, '')), limit);
}

/** People's remarks. Maintainers' come first to the space there is, so that chatter cannot crowd them out. */
export function discussion(situation: Situation, limit: number, lineComments: LineComments = []): Section {
  const { comments, reviews } = wholeTimeline(situation);
  const lastAttempt = lastOf(situation.history, 'publish/accepted');
  const saysNothing = (body: string): boolean => body.trim() === '' || parseCommand(body)?.text === '';
  const remarks = [
    ...comments.map(({ id, author, body, createdAt: at }) => ({
      author,
      body,
      at,
      what: 'Comment',
      source: `comment:${id}`,
    })),
    ...reviews.map(({ author, body, at, state }) => ({
      author,
      body,
      at,
      what: `Review (${state})`,
      source: `review:${author.login}`,
    })),
    ...lineComments.map(({ id, author, body, createdAt: at, path, line }) => ({
      author,
      body,
      at,
      what: `Comment on ${codeSpan(line ? `${path}:${line}` : path)}`,
      source: `line-comment:${id}`,
    })),
  ]
    .filter(({ author, body }) => !sameActor(author, situation.self) && !saysNothing(body))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .map(({ author, body, at, what, source }) => {
      const isNew = lastAttempt && notBefore(at, lastAttempt.created_at);
      const text = quoted(
        `${what} by ${standingOf(situation, author)}, ${at}${isNew ? ', NEWER than the last change' : ''}:`,
        body,
        Math.min(CHARS.comment, limit / 2),
      );
      return { text, source, trusted: isTrusted(situation, author) };
    });
  const trusted = newestWithin(
    remarks.filter((remark) => remark.trusted),
    limit,
  );
  const others = newestWithin(
    remarks.filter((remark) => !remark.trusted),
    limit - trusted.reduce((sum, { text }) => sum + text.length, 0),
  );
  const kept = new Set([...trusted, ...others]);
  const shown = remarks.filter((remark) => kept.has(remark));
  const omitted =
    shown.length < remarks.length && `${remarks.length - shown.length} earlier remarks are left out for space.`;
  return { text: paragraphs(omitted, ...shown.map(({ text }) => text)), sources: shown.map(({ source }) => source) };
}

export function decisionsText({ history }: Situation, limit: number): string {
  const telling = history.filter(
    (record) =>
      !is(
        record,
        'dispatch',
        'notice',
        'ci/requested',
        'ci/started',
        'ci/commands_passed',
        'ci/commands_failed',
        'run/effects',
        'control/accepted',
        'control/refused',
      ),
  );
  return bullets(
    newestWithin(
      telling.map((record) => ({ text: describeRecord(record) })),
      limit,
    ).map(({ text }) => text),
  );
}

export function threadSections(situation: Situation, lineComments: LineComments): Section[] {
  const { history, item } = situation;
  const triage = history.findLast(({ detail }) => detail.acceptance?.length);
  const answers = history.filter((record) => is(record, 'control/answered'));
  const { text, sources } = discussion(situation, CHARS.discussion, lineComments);
  return [
    ...section('The task', itemText(situation, CHARS.body), `item:${item.number}`),
    ...section(
      'Acceptance criteria',
      triage && paragraphs(bullets(triage.detail.acceptance ?? []), `From the triage: ${triage.reason}`),
      `decision:${triage?.id}`,
    ),
    ...section('Discussion', text, ...sources),
    ...section(
      "Maintainers' answers",
      bullets(answers.slice(-5).map(({ reason }) => oneLine(reason, 4000))),
      ...answers.slice(-5).map(({ id }) => `decision:${id}`),
    ),
    ...section('Earlier decisions', decisionsText(situation, CHARS.decisions), 'log'),
  ];
}

/** What the last change was faulted for, and what has been tried before. */
export function feedbackSections({ history }: Situation): Section[] {
  const attempts = after(history, lastOf(history, 'close'));
  const faults = attempts.filter((record) =>
    is(record, 'ci/failed', 'review/develop_retry', 'review/human_required', 'publish/rejected', 'develop/failed'),
  );
  const standing = after(faults, lastOf(attempts, 'publish/accepted'));
  const describe = (records: typeof standing, limit: number): string =>
    clip(
      paragraphs(
        ...records.map((record) =>
          paragraphs(
            `${record.subject.head_sha ? `On ${shortSha(record.subject.head_sha)}: ` : ''}${record.reason}`,
            faultsOf(record),
          ),
        ),
      ),
      limit,
    );
  const tried = attempts
    .filter((record) => is(record, 'develop/completed'))
    .map(
      ({ attempt, reason, detail }) => `Attempt ${attempt?.index}: ${oneLine(`${reason} ${detail.plan ?? ''}`, 1500)}`,
    );
  const earlier = faults.filter((record) => !standing.includes(record));
  const name = ({ stage, id }: (typeof faults)[number]): string => `${stage}:${id}`;
  const again =
    tried.length > 0 && 'Do not repeat an approach that failed. Say in `plan` what you do differently this time.';
  return [
    ...section('What to fix', describe(standing, CHARS.feedback), ...standing.map(name)),
    ...section(
      'Earlier attempts',
      paragraphs(bullets(tried), describe(earlier.toReversed(), CHARS.feedback / 2), again),
      ...earlier.map(name),
    ),
  ];
}
