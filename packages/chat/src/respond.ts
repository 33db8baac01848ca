import { isMapping, UserError } from '@open-autonomy/core';
import { dollars, oneLine, redact } from '@open-autonomy/gates';
import type { Listener, TurnEvent } from '@open-autonomy/runtime';
import { HostError } from '@open-autonomy/runtime';
import { changeTools } from './change-tools.ts';
import type { Answer, Operations } from './operations.ts';
import { runPaletteCommand } from './palette.ts';
import { readExchanges, saveExchanges } from './sessions.ts';

export const MAX_MESSAGE_CHARS = 20_000;

export interface Message {
  login: string;
  text: string;
  listener: Listener;
  signal: AbortSignal;
}

async function converse(operations: Operations, { login, text, listener, signal }: Message): Promise<Answer> {
  const { stateDir } = operations;
  const { idle_minutes: idleMinutes } = (await operations.installation()).policy.chat;
  const earlier = readExchanges(stateDir, login, idleMinutes);
  const answer = await operations.answer({
    login,
    text,
    earlier,
    tools: changeTools(operations, login),
    listener,
    signal,
  });
  // Read the exchanges again, since the person may have written on another surface meanwhile.
  saveExchanges(stateDir, login, [
    ...readExchanges(stateDir, login, idleMinutes),
    { said: text, answer: answer.text, run: answer.run?.id ?? '' },
  ]);
  return answer;
}

/** The words of a refusal. Any other error is a bug, and is thrown on. */
export function explainRefusal(error: unknown): string {
  if (error instanceof UserError || error instanceof HostError) return error.message;
  throw error;
}

/** The one way in which a message is dealt with, on every surface. */
export async function respond(operations: Operations, message: Message): Promise<Answer> {
  const text = message.text.trim();
  if (text.length > MAX_MESSAGE_CHARS) return { text: `A message has at most ${MAX_MESSAGE_CHARS} characters.` };
  try {
    const reply = runPaletteCommand(operations, message.login, text);
    return reply ? { text: await reply } : await converse(operations, { ...message, text });
  } catch (error) {
    return { text: explainRefusal(error) };
  }
}

export function describeCall({ name, input, ok }: Extract<TurnEvent, { kind: 'tool' }>): string {
  const values = isMapping(input) ? Object.values(input).join(' ') : '';
  return `${name} ${oneLine(redact(values), 70)}`.trim() + (ok ? '' : ' (failed)');
}

/** The line for whatever happens in a turn besides its answer. */
export function describeAside(event: TurnEvent): string | undefined {
  if (event.kind === 'tool') return `→ ${describeCall(event)}`;
  return event.kind === 'delay' ? event.text : undefined;
}

export function describeCost({ run }: Answer): string | undefined {
  return run && `Run ${run.id}, ${dollars(run.usdCents)}`;
}
