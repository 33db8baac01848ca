import { join } from 'node:path';
import { readState, writeState } from '@open-autonomy/core';
import { clipMiddle, digest, minutesBetween, redact } from '@open-autonomy/gates';

/** Each person has one conversation, whichever surface they write from. */

export interface Exchange {
  said: string;
  answer: string;
  run: string;
}

interface Session {
  lastAt: string;
  exchanges: Exchange[];
}

const KEPT_EXCHANGES = 20;
const KEPT_CHARS = 4000;

function locateSession(stateDir: string, login: string): string {
  return join(stateDir, 'sessions', `${digest(login.toLowerCase())}.json`);
}

/** The person's conversation so far. Empty once it has been idle for longer than `idleMinutes`. */
export function readExchanges(stateDir: string, login: string, idleMinutes: number): Exchange[] {
  const session = readState<Session>('chat-session', locateSession(stateDir, login));
  return session && minutesBetween(session.lastAt, new Date().toISOString()) <= idleMinutes ? session.exchanges : [];
}

export function saveExchanges(stateDir: string, login: string, all: readonly Exchange[]): void {
  const keep = (text: string): string => clipMiddle(redact(text), KEPT_CHARS);
  const exchanges = all
    .slice(-KEPT_EXCHANGES)
    .map(({ said, answer, run }) => ({ said: keep(said), answer: keep(answer), run }));
  writeState('chat-session', locateSession(stateDir, login), { lastAt: new Date().toISOString(), exchanges });
}
