/** What `simulate` plays when it is given no scenario. */
import { holds, type Installation, UserError } from '@open-autonomy/core';
import { stringify } from 'yaml';
import { isKind } from './decisions.ts';
import { parseScenario, type ScenarioFile } from './file/read-scenario.ts';
import type { Scenario } from './file/scenario-schema.ts';
import type { Step } from './file/step-schema.ts';
import type { State } from './state.ts';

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
  'test.mjs': TEST,
};

export const SAMPLE_POLICY = { autonomy: { level: 'auto-merge' }, ci: { commands: ['node test.mjs'] } };

function fileOf(scenario: Scenario): ScenarioFile {
  return parseScenario('sample.yml', stringify(scenario, { aliasDuplicateObjects: false }));
}

/** For a repository with `SAMPLE_FILES` and the self-driving profile. Without `repo`, it makes its own. */
export function sampleProject(repo: Scenario['repo'] = { files: SAMPLE_FILES, policy: SAMPLE_POLICY }): ScenarioFile {
  const write = (body: string): string => `echo "export const greet = ${body};" > greet.mjs`;
  const summary = 'Greet the world when no name is given.';
  const triage = { type: 'triage', item: 1, outcome: 'develop', reason: 'It is small and clear.' };
  return fileOf({
    id: 'sample',
    description: 'An issue is triaged, developed, repaired after a failing test, reviewed and merged.',
    repo,
    model: {
      pm: [{ result: { summary: 'One issue is ready.', effects: [triage] } }],
      developer: [
        {
          shell: [write("(name = 'world') => 'Hello ' + name"), `echo "assert.match(greet(), /world/);" >> test.mjs`],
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
    steps: [
      { open_issue: { title: 'Greet the world by default', body: '`greet()` says "Hello, undefined!".' } },
      { schedule: 'pm' },
    ],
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

/** A harmless issue for someone's own installation, with its agents and under its policy. */
export function sampleIssue(installation: Installation): ScenarioFile {
  const { agents, name } = installation.profile;
  const proposers = agents.filter((agent) => agent.kind === 'agent' && holds(agent, 'code:propose'));
  const developer = proposers.find(({ capabilities }) =>
    capabilities.some((held) => held.name === 'code:propose' && !held.scope),
  );
  if (!developer) {
    throw new UserError(
      `No agent of ${name} may propose a change anywhere, so none can take the sample issue. Say what should happen with --scenario FILE.`,
    );
  }
  const path = pagePath(installation);
  const page = `mkdir -p "$(dirname ${path})" && printf '# Rehearsal\\n\\nThis page was added in a simulation.\\n' > ${path}`;
  const others = agents.filter((agent) => agent !== developer);
  const takesCommands = developer.triggers.some((trigger) => 'event' in trigger && trigger.event === 'issue_comment');
  return fileOf({
    id: 'sample',
    description: `A sample issue goes through this installation of ${name}.`,
    model: {
      ...Object.fromEntries(
        others.map((agent) => [
          agent.name,
          [{ result: holds(agent, 'code:review') ? PASS : { summary: 'Nothing to do.' } }],
        ]),
      ),
      [developer.name]: [{ shell: [page], result: { summary: `Add ${path}.` } }],
    },
    steps: [
      { open_issue: { title: 'Add a note about rehearsals', body: `Add ${path}, with a heading and one sentence.` } },
      takesCommands
        ? { comment: { item: 1, body: `/agent ${developer.name}` } }
        : { dispatch: { workflow: developer.name, inputs: { issue_number: 1 } } },
    ],
    expect: TO_MERGE,
  });
}

/** Plays the maintainer and the outside services that the policy waits for, once each. */
export function helpfulMaintainer({ policy }: Installation): (state: State) => Step | undefined {
  const taken = new Set<string>();
  return ({ pulls, decisions }) => {
    const pull = pulls.find(({ state }) => state === 'open');
    if (!pull) return undefined;
    const { number: item, headSha } = pull;
    const last = decisions.findLast((record) => record.subject.head_sha === headSha && isKind(record, 'merge_gate'));
    const hasRecord = (kind: string): boolean => decisions.some((record) => isKind(record, kind));
    const outside = policy.ci.required_checks.filter((context) => context !== 'ci' && policy.ci.workflows.length === 0);
    const steps: Step[] = [
      ...outside.map((context): Step => ({ status: { item, context, state: 'success' } })),
      ...(outside.length > 0 && !hasRecord('ci/passed') ? [{ schedule: 'autonomy-control' }] : []),
      ...(last?.decision === 'human_required' ? [{ comment: { item, body: `/agent approve ${headSha}` } }] : []),
      ...(last?.decision === 'approved' && policy.merge.mode === 'manual' ? [{ merge: { item } }] : []),
    ];
    const step = steps.find((candidate) => !taken.has(JSON.stringify(candidate)));
    taken.add(JSON.stringify(step));
    return step;
  };
}
