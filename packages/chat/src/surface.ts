import type { CHAT_SURFACES } from '@open-autonomy/core';

export type ChatName = (typeof CHAT_SURFACES)[number];

export interface Button {
  /** At most 64 bytes, which is what Telegram carries. */
  id: string;
  label: string;
}

/** What arrives, by the service's id of the user. Only private messages do. */
export interface Inbox {
  message(user: string, text: string): void;
  press(user: string, button: string): void;
  /** Whatever waits for a press here is denied. */
  disconnected(): void;
  fault(error: unknown): void;
}

/** A chat service. It carries text, runs no tool, and decides nothing. */
export interface Surface {
  name: ChatName;
  /** The most characters of one message, once it is escaped. */
  limit: number;
  /** Makes text that the service shows as it is, and that mentions nobody. */
  escape(text: string): string;
  connect(inbox: Inbox): Promise<void>;
  /** One private message, already escaped. */
  post(user: string, text: string, buttons: readonly Button[]): Promise<void>;
  close(): Promise<void>;
}

/** Escaped pieces that each fit. They break after a line or a word where they can. */
export function splitForSurface(text: string, { limit, escape: escaped }: Pick<Surface, 'limit' | 'escape'>): string[] {
  const parts = text.split(/(?<=\s)/).flatMap((word) => (escaped(word).length > limit ? [...word] : [word]));
  const pieces = [''];
  for (const part of parts.map(escaped)) {
    const last = pieces.pop() ?? '';
    pieces.push(...(last.length + part.length > limit ? [last, part] : [last + part]));
  }
  return pieces.filter((piece) => piece.trim() !== '');
}
