/** What has been said and decided on one thread. */
import {
  type Actor,
  bullets,
  type CodeComment,
  clip,
  codeSpan,
  type DecisionRecord,
  describeFaults,
  describeParts,
  describeRecord,
  is,
  isTrusted,
  notBefore,
  oneLine,
  paragraphs,
  parseCommand,
  type Situation,
  sameActor,
  shortSha,
  visibleText,
  wholeTimeline,
} from '@open-autonomy/gates';
import { CHARS } from './limits.ts';
import { describeAuthor, newestWithin, quoted, readWords, type Section, section, withUnseen } from './section.ts';

function taskText(situation: Situation): string {
  return paragraphs(visibleText(situation.item.title), readWords(situation, situation.item));
}

export function itemText(situation: Situation, limit: number): string {
  const { number, kind, author, labels } = situation.item;
  const introduction = `${kind === 'issue' ? 'Issue' : 'Pull request'} #${number}, by ${describeAuthor(situation, author)}. Labels: ${labels.map(codeSpan).join(', ') || 'none'}.`;
  return quoted(introduction, taskText(situation), limit);
}

interface Remark {
  author: Actor;
  body: string;
  /** The code that the remark was written on. */
  code?: string | undefined;
  at: string;
  what: string;
  source: string;
}

/**
 * Shows an agent's question as a remark. Our own comments are left out, and an answer means nothing without its
 * question.
 */
function toQuestion({ self }: Situation, { reason, created_at: at, id }: DecisionRecord): Remark {
  return { author: self, body: reason, at, what: 'Question', source: `decision:${id}` };
}

function listRemarks(situation: Situation, lineComments: CodeComment[]): Remark[] {
  const { comments, reviews, commitComments } = wholeTimeline(situation);
  const saysNothing = (body: string): boolean =>
    body.trim() === '' || (/^\s*\/agent/i.test(body) && parseCommand(body)?.text === '');
  const said: Remark[] = [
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
    ...[...lineComments, ...commitComments].map(
      ({ id, author, body, createdAt: at, path, line, startLine, code, replyTo }: CodeComment) => ({
        author,
        body,
        code: replyTo ? undefined : code,
        at,
        what: `Comment ${codeSpan(id)} on ${path ? codeSpan(line ? `${path}:${startLine ? `${startLine}-` : ''}${line}` : path) : 'a commit'}`,
        source: `line-comment:${id}`,
      }),
    ),
  ];
  return said
    .filter(({ author }) => !sameActor(author, situation.self))
    .map((remark) => ({ ...remark, body: readWords(situation, remark) }))
    .filter(({ body }) => !saysNothing(body))
    .concat(situation.state.people.questions.map((stop) => toQuestion(situation, stop)))
    .sort(
      (a, b) => Date.parse(a.at) - Date.parse(b.at) || Number(b.what === 'Question') - Number(a.what === 'Question'),
    );
}

/** People's remarks. Maintainers' come first to the space there is, so that chatter cannot crowd them out. */
export function discussion(situation: Situation, limit: number, lineComments: CodeComment[] = []): Section {
  const lastAttempt = situation.state.branch.accepted.at(-1);
  const remarks = listRemarks(situation, lineComments).map(({ author, body, code, at, what, source }) => {
    const trusted = isTrusted(situation, author) || sameActor(author, situation.self);
    const most = Math.min(trusted ? CHARS.body : CHARS.comment, limit * 0.75);
    const isNew = lastAttempt && notBefore(at, lastAttempt.created_at);
    const introduction = `${what} by ${describeAuthor(situation, author)}, ${at}${isNew ? ', NEWER than the last change' : ''}:`;
    const name = `what ${author.login} wrote at ${at}`;
    const about =
      code && quoted('It was written on the end of these lines, which may have moved or changed since:', code, 2000);
    return {
      text: paragraphs(quoted(introduction, body, most), about),
      source,
      trusted,
      name,
      isCut: body.length > most,
    };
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
  return {
    text: paragraphs(omitted, ...shown.map(({ text }) => text)),
    sources: shown.map(({ source }) => source),
    unseen: remarks.filter((remark) => remark.trusted && (remark.isCut || !kept.has(remark))).map(({ name }) => name),
  };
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

/** Shows a part's agent the whole issue, and tells it to do only its own share. */
function wholeSections(situation: Situation): Section[] {
  const { parent, item } = situation;
  if (!parent) return [];
  const { text, sources, unseen } = discussion(parent, CHARS.discussion / 2);
  const body = paragraphs(
    `#${item.number} is one part of this issue. Do only that part: the others are done before and after it.`,
    itemText(parent, CHARS.body),
    describeParts(situation, parent.item.number),
    text,
  );
  return withUnseen(
    section('The whole', body, `item:${parent.item.number}`, ...sources.map((one) => `whole:${one}`)),
    unseen,
  );
}

export function threadSections(situation: Situation, lineComments: CodeComment[]): Section[] {
  const { state, item } = situation;
  const triage = state.triage.criteria;
  const { answers } = state.people;
  const { text, sources, unseen } = discussion(situation, CHARS.discussion, lineComments);
  const isCut = isTrusted(situation, item.author) && taskText(situation).length > CHARS.body;
  return [
    ...withUnseen(
      section('The task', itemText(situation, CHARS.body), `item:${item.number}`),
      isCut ? [`the text of #${item.number}`] : [],
    ),
    ...wholeSections(situation),
    ...section(
      'Acceptance criteria',
      triage && paragraphs(bullets(triage.detail.acceptance ?? []), `From the triage: ${triage.reason}`),
      `decision:${triage?.id}`,
    ),
    ...withUnseen(section('Discussion', text, ...sources), unseen),
    ...section(
      "Maintainers' answers",
      bullets(answers.slice(-5).map(({ reason }) => oneLine(reason, 4000))),
      ...answers.slice(-5).map(({ id }) => `decision:${id}`),
    ),
    ...section('Earlier decisions', decisionsText(situation, CHARS.decisions), 'log'),
  ];
}

/**
 * Shows a reviewer the earlier reviews, so that it checks that their findings were dealt with and does not move the
 * goal.
 */
export function findingsSections({ state }: Situation): Section[] {
  const reviews = state.proposal.reviews.map((record) => ({
    id: record.id,
    text: paragraphs(
      `On ${shortSha(record.subject.head_sha ?? '')}, \`${record.decision}\`: ${record.reason}`,
      describeFaults(record),
    ),
  }));
  const shown = newestWithin(
    reviews.map((review) => ({ ...review, text: clip(review.text, CHARS.feedback / 2) })),
    CHARS.feedback,
  );
  return section(
    'Earlier reviews',
    paragraphs(...shown.map(({ text }) => text)),
    ...shown.map(({ id }) => `review:${id}`),
  );
}

/** What the last change was faulted for, and what has been tried before. */
export function feedbackSections({ state }: Situation): Section[] {
  const { faults, accepted, completed } = state.proposal;
  const standing = faults.filter(({ seq }) => seq > (accepted.at(-1)?.seq ?? 0));
  // Leave out the log of a check that has since run again, since it would hide what fails now.
  const isTold = (record: DecisionRecord): boolean => is(record, 'review') || standing.includes(record);
  const describe = (records: typeof standing, limit: number): string =>
    clip(
      paragraphs(
        ...records.map((record) =>
          paragraphs(
            `${record.subject.head_sha ? `On ${shortSha(record.subject.head_sha)}: ` : ''}${record.reason}`,
            isTold(record) && is(record, 'ci/failed', 'review') && describeFaults(record),
          ),
        ),
      ),
      limit,
    );
  const tried = completed.map(
    ({ attempt, reason, detail }) =>
      `${attempt ? `Attempt ${attempt.index}` : 'For a request'}: ${oneLine(`${reason} ${detail.plan ?? ''}`, 1500)}`,
  );
  const earlier = faults.filter((record) => !standing.includes(record));
  const name = ({ stage, id }: DecisionRecord): string => `${stage}:${id}`;
  const again =
    faults.length > 0 && 'Do not repeat an approach that failed. Say in `plan` what you do differently this time.';
  return [
    ...section('What to fix', describe(standing, CHARS.feedback), ...standing.map(name)),
    ...section(
      'Earlier attempts',
      paragraphs(bullets(tried), describe(earlier.toReversed(), CHARS.feedback / 2), again),
      ...earlier.map(name),
    ),
  ];
}
