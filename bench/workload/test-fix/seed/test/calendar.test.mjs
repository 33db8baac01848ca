import assert from 'node:assert/strict';
import { test } from 'node:test';
import { busyMinutes, freeSlots } from '../src/calendar.mjs';

const morning = [540, 600];
const evening = [1020, 1080];

test('counts an overlap once', () => {
  assert.equal(busyMinutes([morning, [570, 630]]), 90);
});

test('finds the time between a morning and an evening booking', () => {
  assert.deepEqual(freeSlots([morning, evening], [540, 1080]), [[600, 1020]]);
});
