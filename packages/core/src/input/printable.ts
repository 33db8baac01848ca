import { stripVTControlCharacters } from 'node:util';

/** Controls other than tabs and line ends, the marks that reorder text, and the tags that spell text nobody sees. */
export const CONTROL_CHARACTERS = /[^\P{Cc}\t\n\r]|[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** Text that cannot steer a terminal, or read differently from how it is stored. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROL_CHARACTERS, '').replace(/\r\n?/g, '\n');
}

/**
 * Spells out control characters, for a reader who should see that they are there. Both forms of escape are valid in
 * JSON.
 */
export function spellOutControls(text: string): string {
  const toEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(CONTROL_CHARACTERS, (control) => control.split('').map(toEscape).join(''));
}
