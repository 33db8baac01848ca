import { attemptGivenBack } from '../admit/attempts.ts';
import type { Asker } from '../effects/effect-kind.ts';
import type { Draft } from '../log/record.ts';
import { askInNewIssue } from '../operator/questions.ts';
import type { Situation } from '../situation.ts';
import { instruct } from '../text/advice.ts';
import { stopThread } from '../thread/stops.ts';
import type { AgentResult } from './result.ts';

/** An agent asks for a person. It runs again with their answer, in the same attempt. */
export function escalationDrafts(
  situation: Situation | undefined,
  { agent, run }: Asker,
  { reason, ask }: NonNullable<AgentResult['escalate']>,
): Draft[] {
  if (!situation) return [askInNewIssue({ type: 'answer', text: `${reason} ${ask}`, from: agent.name })];
  return [
    ...attemptGivenBack(run, `${agent.name} asks a question`),
    ...stopThread(situation, {
      state: 'human-required',
      reason: `${agent.name} asks for a maintainer: ${reason} ${ask}`,
      ask: `${instruct(situation, 'answer')} followed by your answer.`,
      resume: agent.name,
      askedBy: agent.name,
    }),
  ];
}
