import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { escapeForDiscord, escapeForSlack, unping } from '@open-autonomy/runtime';
import fc from 'fast-check';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Consents } from '../src/consents.ts';
import { Notices } from '../src/notices.ts';
import { readExchanges, saveExchanges } from '../src/sessions.ts';
import { splitForSurface } from '../src/surface.ts';

afterEach(() => vi.useRealTimers());

function folder() {
  const dir = mkdtempSync(join(tmpdir(), 'chat-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

test.each([escapeForSlack, escapeForDiscord, unping])(
  'pieces fit the limit, and lose nothing but blanks (%#)',
  (escaped) => {
    const letters = fc.constantFrom('a', ' ', '\n', '<', '&', '@', '*', '😀');
    const isWhole = (text) => {
      const pieces = splitForSurface(text, { limit: 20, escape: escaped });
      expect(pieces.filter((piece) => piece.length > 20 || !piece.isWellFormed())).toEqual([]);
      expect(pieces.join('').replace(/\s/g, '')).toBe(escaped(text).replace(/\s/g, ''));
    };
    fc.assert(fc.property(fc.string({ unit: letters, maxLength: 200, size: 'max' }), isWhole), { seed: 1 });
  },
);

test('a session expires when it is idle', () => {
  vi.useFakeTimers();
  const dir = folder();
  saveExchanges(dir, 'Owner', [{ said: 'Why?', answer: 'Because.', run: '1' }]);
  vi.advanceTimersByTime(59 * 60_000);
  expect([readExchanges(dir, 'owner', 60).length, readExchanges(dir, 'other', 60).length]).toEqual([1, 0]);
  vi.advanceTimersByTime(2 * 60_000);
  expect(readExchanges(dir, 'owner', 60)).toEqual([]);
});

test.each([
  ['Allow', true, (consents, [allow]) => consents.press('owner', allow.id)],
  ['Deny', false, (consents, [, deny]) => consents.press('owner', deny.id)],
  ["another person's Allow", false, (consents, [allow]) => consents.press('other', allow.id)],
  [
    'a disconnect, and then Allow',
    false,
    (consents, [allow]) => [consents.denyAll('slack'), consents.press('owner', allow.id)],
  ],
])('consent after %s is %s', async (_, expected, act) => {
  vi.useFakeTimers();
  const consents = new Consents();
  const answer = consents.ask({ login: 'owner', surface: 'slack' }, 10, async (buttons) => act(consents, buttons));
  vi.advanceTimersByTime(10_000);
  expect(await answer).toBe(expected);
});

test("an offer is one person's, works once, survives a restart, and lapses with what it was for", async () => {
  const dir = folder();
  const [first, second] = ['a', 'b'].map((key) => ({ key, item: 1, change: { sha: key.repeat(40) } }));
  const ids = [];
  const notices = new Notices(dir);
  for (const waiting of [first, first, second])
    await notices.sendOnce(waiting, 'owner', 'slack', async ([button]) => void ids.push(button.id.split(':')[1]));
  expect(ids).toHaveLength(2);

  const restarted = new Notices(dir);
  restarted.keepOnly([first]);
  expect([restarted.take('other', ids[0]), restarted.take('owner', ids[1])]).toEqual([undefined, undefined]);
  expect(restarted.take('owner', ids[0])).toMatchObject({ sha: first.change.sha });
  expect(new Notices(dir).take('owner', ids[0])).toBeUndefined();
});
