/** People as actors: a typed question stops a thread until a maintainer answers it. */

import type { Draft } from '../log/record.ts';
import { type Situation, sameActor, threadFields } from '../situation.ts';
import { instruct, spellCommand } from '../text/advice.ts';
import { oneLine } from '../text/format.ts';
import { readMarker } from '../text/marker.ts';
import { noticeWrites, type Stop, stopThread } from '../thread/stops.ts';
import type { Question, QuestionType } from '../writes/write.ts';

function howToAnswer(situation: Situation, type: Exclude<QuestionType, 'inform'>): string {
  if (type !== 'approve')
    return `${instruct(situation, type)} followed by your ${type === 'decide' ? 'decision' : 'answer'}.`;
  return `${instruct(situation, 'approve')} to agree, or ${spellCommand(situation, 'decide no')} with your reason.`;
}

export function askOnThread(situation: Situation, question: Question, more?: string): Draft[] {
  const { type, text, from } = question;
  const reason = from ? `${from} ${type === 'inform' ? 'reports' : 'asks'}: ${text}` : text;
  if (type === 'inform') {
    const effects = noticeWrites(situation, situation.item.number, oneLine(reason, 100), reason);
    return [{ kind: 'notice/informed', ...threadFields(situation), agent: from, reason, effects }];
  }
  const stop: Stop = {
    state: 'human-required',
    reason,
    ask: howToAnswer(situation, type),
    more,
    question,
    resume: from,
  };
  return stopThread(situation, stop);
}

/** A question that belongs to no item gets an issue. An agent has one open at a time, so a schedule cannot pile them up. */
export function askInNewIssue(question: Question & { from: string }): Draft {
  const { from, text, type } = question;
  const title = `${type === 'inform' ? 'Note' : 'Question'} from ${from}: ${oneLine(text, 80)}`;
  const effects = [
    { type: 'create_issue' as const, title, body: text, labels: [], marker: `question:${from}`, question },
  ];
  return { kind: 'run/effects', issue: null, agent: from, reason: `${from} turns to the maintainers.`, effects };
}

export function isQuestionIssue({ item, self }: Situation): boolean {
  return sameActor(item.author, self) && !!readMarker(item.body)?.startsWith('question:');
}
