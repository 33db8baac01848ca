import { join } from 'node:path';
import {
  decodeText,
  loadProfile,
  REVIEW_RUBRIC_PATH,
  ROADMAP_PATH,
  STRATEGY_RUBRIC_PATH,
  schemaFindings,
} from '@open-autonomy/core';
import { readRoadmap, readRubric, resultSchema } from '@open-autonomy/gates';
import { PROFILES_DIR } from '@open-autonomy/install/package-files';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';

const { profile, files } = await loadProfile(join(PROFILES_DIR, 'self-driving'));
const readText = (path) => decodeText(files.find((file) => file.path === path).content);
const frontMatter = (path) => parse(/^---\n(\w.*?)\n---\n/s.exec(readText(path))?.[1] ?? '');
const examplesOf = ({ behavior }) =>
  [...readText(behavior.path).matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));

describe('the self-driving profile', () => {
  it.each(profile.agents.filter(({ kind }) => kind === 'agent'))(
    'shows $name only results that it may give',
    (agent) => {
      expect(examplesOf(agent)).not.toEqual([]);
      for (const example of examplesOf(agent)) {
        expect(schemaFindings(resultSchema(profile, agent), example)).toEqual([]);
      }
    },
  );

  it.each([
    ['reviewer', REVIEW_RUBRIC_PATH],
    ['strategy_reviewer', STRATEGY_RUBRIC_PATH],
  ])("names items of its rubric in the %s's findings", (name, path) => {
    const examples = examplesOf(profile.agents.find((agent) => agent.name === name));
    const rules = examples.flatMap(({ findings = [] }) => findings.map(({ rule }) => rule));
    expect(rules).not.toEqual([]);
    expect(readRubric(path, readText(path)).criteria.map(({ id }) => id)).toEqual(expect.arrayContaining(rules));
  });

  it('has front matter that can be read', () => {
    for (const { behavior } of profile.agents.filter(({ kind }) => kind === 'agent'))
      expect(frontMatter(behavior.path)).toEqual({
        name: behavior.path.split('/').at(-2),
        description: expect.any(String),
      });
  });

  it('starts with an empty roadmap', () => {
    expect(readRoadmap(ROADMAP_PATH, readText(ROADMAP_PATH))).toEqual({ direction: '', items: [] });
  });
});
