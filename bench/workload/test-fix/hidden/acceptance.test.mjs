import assert from 'node:assert/strict';
import { test } from 'node:test';
import { busyMinutes, freeSlots } from '../src/calendar.mjs';
import { merge } from '../src/spans.mjs';

const span = (start, end) => Object.freeze([start, end]);

test('the reported case', () => {
  assert.deepEqual(freeSlots([span(540, 600), span(1020, 1080)], span(540, 1080)), [[600, 1020]]);
});

test('spans are ordered by time, whatever their number of digits', () => {
  const spans = Object.freeze([span(1000, 1010), span(90, 95), span(200, 210)]);
  assert.deepEqual(merge(spans), [spans[1], spans[2], spans[0]]);
  assert.equal(busyMinutes(spans), 25);
});

test('a booking inside another does not shorten it', () => {
  assert.deepEqual(merge([span(540, 720), span(600, 630)]), [[540, 720]]);
  assert.deepEqual(freeSlots([span(540, 720), span(600, 630)], span(540, 780)), [[720, 780]]);
});

test('spans that touch become one, and none gives none', () => {
  assert.deepEqual(merge([span(600, 660), span(540, 600)]), [[540, 660]]);
  assert.deepEqual(merge([]), []);
});
