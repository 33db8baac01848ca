/** What `simulate` plays when it is given no scenario. */
import { type Agent, hasCheckJobs, holds, type Installation } from '@open-autonomy/core';
import { stringify } from 'yaml';
import { isKind } from './decisions.ts';
import { parseScenario, type ScenarioFile } from './file/read-scenario.ts';
import type { Scenario } from './file/scenario-schema.ts';
import type { Step } from './file/step-schema.ts';
import type { ModelEntry } from './model/script.ts';
import type { State } from './state.ts';

const SWEEP = 'autonomy-control';
const PASS = { summary: 'It does what the issue asks, and nothing else.', verdict: 'pass', risk: 'low' };
const TO_MERGE = { issues: { 1: { state: 'closed' } }, pulls: { 2: { state: 'merged' } } } as const;

const TEST = `import assert from 'node:assert/strict';
import { greet } from './greet.mjs';

assert.equal(greet('Ada'), 'Hello, Ada!');
`;

/** A small project whose test fails for the first attempt, so that the sample shows a repair too. */
export const SAMPLE_FILES: Record<string, string> = {
  'README.md': '# Greeter\n\nSays hello.\n',
  'greet.mjs': "export const greet = (name) => 'Hello, ' + name + '!';\n",
  'greet.test.mjs': TEST,
};

export const SAMPLE_POLICY = { autonomy: { level: 'auto-merge' }, ci: { commands: ['node --test'] } };

function toScenarioFile(scenario: Scenario): ScenarioFile {
  return parseScenario('sample.yml', stringify(scenario, { aliasDuplicateObjects: false }));
}

/**
 * The sample scenario, for a repository with `SAMPLE_FILES` and the self-driving profile. Without `repo`, it makes its
 * own.
 */
export function sampleProject(repo: Scenario['repo'] = { files: SAMPLE_FILES, policy: SAMPLE_POLICY }): ScenarioFile {
  const write = (body: string): string => `echo "export const greet = ${body};" > greet.mjs`;
  const summary = 'Greet the world when no name is given.';
  const triage = { type: 'triage', item: 1, outcome: 'develop', reason: 'It is small and clear.' };
  return toScenarioFile({
    id: 'sample',
    description: 'An issue is triaged, developed, repaired after a failing test, reviewed and merged.',
    repo,
    model: {
      pm: [{ result: { summary: 'One issue is ready.', effects: [triage] } }],
      developer: [
        {
          shell: [
            write("(name = 'world') => 'Hello ' + name"),
            `echo "assert.match(greet(), /world/);" >> greet.test.mjs`,
          ],
          result: { summary },
        },
        {
          require: 'Hello, Ada!',
          shell: [write("(name = 'world') => 'Hello, ' + name + '!'")],
          result: { summary },
        },
      ],
      reviewer: [{ result: PASS }],
    },
    steps: [{ open_issue: { title: 'Greet the world by default', body: '`greet()` says "Hello, undefined!".' } }],
    expect: TO_MERGE,
  });
}

/** A new page, at a path that the policy allows if one of its patterns is plain enough to tell. */
function pagePath({ policy }: Installation): string {
  const patterns = policy.autonomy.allowed_paths;
  const folders = patterns.flatMap(
    (pattern) => /^((?:[\w.-]+\/)*)(?:\*\*|(?:\*\*\/)?\*(?:\.md)?)?$/.exec(pattern)?.[1] ?? [],
  );
  return `${folders.find((folder) => folder.startsWith('doc')) ?? folders[0] ?? ''}rehearsal-note.md`;
}

function startsOn({ triggers }: Agent, event: string): boolean {
  return triggers.some((trigger) => trigger.kind === 'event' && trigger.event === event);
}

function launch(agent: Agent): Step {
  return startsOn(agent, 'issue_comment')
    ? { comment: { item: 1, body: `/agent ${agent.name}` } }
    : { dispatch: { workflow: agent.name, inputs: { issue_number: 1 } } };
}

/**
 * A harmless issue for someone's own installation, with its agents and under its policy.
 * Where no agent may develop it, each agent is started once.
 */
export function sampleIssue(installation: Installation): ScenarioFile {
  const { profile, policy } = installation;
  const agents = profile.agents.filter(({ kind }) => kind === 'agent');
  const developer = agents.find(({ capabilities }) =>
    capabilities.some(({ name, scope }) => name === 'code:propose' && !scope),
  );
  const path = pagePath(installation);
  const page = `mkdir -p "$(dirname ${path})" && printf '# Rehearsal\\n\\nThis page was added in a simulation.\\n' > ${path}`;
  const entryOf = (agent: Agent): ModelEntry =>
    agent === developer
      ? { shell: [page], result: { summary: `Add ${path}.` } }
      : { result: holds(agent, 'code:review') ? PASS : { summary: 'Nothing to do.' } };
  const launched = developer ? [developer] : agents.filter((agent) => !startsOn(agent, 'issues'));
  return toScenarioFile({
    id: 'sample',
    description: `A sample issue goes through this installation of ${profile.name}.`,
    repo: { settings: { allow_auto_merge: policy.merge.mode === 'native' } },
    model: Object.fromEntries(
      agents
        .filter((agent) => !developer || agent === developer || !holds(agent, 'agent:launch'))
        .map((agent) => [agent.name, [entryOf(agent)]]),
    ),
    steps: [
      { open_issue: { title: 'Add a note about rehearsals', body: `Add ${path}, with a heading and one sentence.` } },
      ...launched.map(launch),
    ],
    expect: developer ? TO_MERGE : { jobs: [{ conclusion: 'success' }, { conclusion: 'failure', count: 0 }] },
  });
}

/** The required checks that none of our jobs reports. */
export function playedChecks({ policy: { ci } }: Installation): string[] {
  const ours = [
    'agent-review',
    ...(hasCheckJobs({ ci }) || ci.workflows.length > 0 ? ['ci', ...ci.workflows, ...Object.keys(ci.jobs)] : []),
  ];
  return ci.required_checks.filter((context) => !ours.includes(context));
}

/** Plays the maintainer and the outside services that the policy waits for, once each. */
export function helpfulMaintainer(installation: Installation): (state: State) => Step | undefined {
  const { policy } = installation;
  const outside = playedChecks(installation);
  const taken = new Set<string>();
  return ({ issues, pulls, decisions }) => {
    const [pull] = pulls;
    if (!pull || issues[0]?.state === 'closed') return undefined;
    const { number: item, headSha } = pull;
    const last = decisions.findLast((record) => record.subject.head_sha === headSha && isKind(record, 'merge_gate'));
    const hasRecord = (kind: string): boolean => decisions.some((record) => isKind(record, kind));
    const steps: Step[] = [
      ...outside.map((context): Step => ({ status: { item, context, state: 'success' } })),
      ...(outside.length > 0 && !hasRecord('ci/passed') ? [{ schedule: SWEEP }] : []),
      ...(last?.decision === 'human_required' ? [{ comment: { item, body: `/agent approve ${headSha}` } }] : []),
      ...(last?.decision === 'approved' && policy.merge.mode === 'manual' ? [{ merge: { item } }] : []),
      ...(pull.merged ? [{ schedule: SWEEP }] : []),
    ];
    const toKey = (candidate: Step | undefined): string =>
      JSON.stringify([candidate, candidate?.schedule && pull.merged]);
    const step = steps.find((candidate) => !taken.has(toKey(candidate)));
    taken.add(toKey(step));
    return step;
  };
}
