/** What `add --new` starts an agent with. */

import { type Profile, templateRenderer, type UnsavedFiles } from '@open-autonomy/core';
import { stringify } from 'yaml';
import { TEMPLATES } from '../generated/templates.ts';

export function newAgentFiles(name: string, { agents }: Profile): UnsavedFiles {
  const skill = String(templateRenderer(TEMPLATES)('skill', { name }));
  const onIssues = agents.filter(({ triggers }) =>
    triggers.some((trigger) => trigger.kind === 'event' && trigger.event === 'issues'),
  );
  const scenario = {
    id: name,
    description: `${name} answers a maintainer who calls it.`,
    profile: '..',
    model: {
      ...Object.fromEntries(onIssues.map((other) => [other.name, [{ result: { summary: 'Nothing to add.' } }]])),
      [name]: [{ require: ['What do you think?'], result: { summary: 'Here is my answer.' } }],
    },
    steps: [
      { open_issue: { title: 'A question', body: 'Some details.' } },
      { comment: { item: 1, body: `/agent ${name} What do you think?` } },
    ],
    expect: { issues: { 1: { comments: [{ contains: 'Here is my answer.' }] } } },
  };
  return { [`skills/${name}/SKILL.md`]: skill, [`scenarios/${name}.yml`]: stringify(scenario) };
}

export function newAgent(name: string): object {
  return { behavior: name, capabilities: ['tasks:converse'], timeout: 10, triggers: [{ dispatch: true }] };
}
