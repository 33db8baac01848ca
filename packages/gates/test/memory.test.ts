import { expect, it } from 'vitest';
import * as gates from '../src/index.ts';
import { describeAgentSource } from '../src/memory/notes.ts';
import { thread } from './thread.ts';

it("a person's note outlasts any number of others, and a full memory refuses the next in words", () => {
  const { command, record, facts } = thread();
  const texts = () => facts.index.memory.map(({ text }) => text);
  command('owner', '/agent remember The first.');
  const source = describeAgentSource('developer', 1, '7');
  for (let at = 0; at < 60; at += 1)
    record(gates.noteDrafts(facts.index, { text: `Fact ${at}`, source, isApproved: true }));
  expect([texts().length, texts()[0], texts().at(-1)]).toEqual([41, 'The first.', 'Fact 59']);

  for (let at = 1; at < 150; at += 1) command('owner', `/agent remember Rule ${at}.`);
  expect(JSON.stringify(command('owner', '/agent remember One too many.'))).toContain('memory forget');
  expect([texts().length, texts()[0], texts().at(-1)]).toEqual([190, 'The first.', 'Rule 149.']);
});
