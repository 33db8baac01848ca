import { INSTALL_DIR, type PlannedFile, type Profile, RUNTIME_DIR, toYaml } from '@open-autonomy/core';

const ACTION = {
  name: 'open-autonomy',
  description: 'One step of an open-autonomy workflow',
  inputs: {
    step: { description: 'admit, work, apply, verify, report, control or preflight', required: true },
    agent: { description: 'The agent that the workflow belongs to' },
    token: { description: "The job's token", required: true },

    variables: { description: 'The variables that this step reads, as JSON' },
    admission: { description: 'The output of admit' },
    ticket: { description: 'The output of admit' },
    outcome: { description: 'The result of the job before' },
  },
  outputs: {
    admitted: { description: 'true when the agent may run' },
    admission: { description: 'The item and commits that the run is bound to' },
    ticket: { description: "Can be traded once for the run's model token" },
  },
  runs: { using: 'node24', main: 'index.cjs' },
};

/** Reads a file of the built runtime by its name. */
export type ReadBuilt = (name: string) => Uint8Array | string;

/** The runtime as an action in the repository. The attributes keep it out of diffs and language statistics. */
export function actionFiles({ agents }: Profile, readBuilt: ReadBuilt): PlannedFile[] {
  const hasTypeScript = agents.some(({ behavior }) => behavior.path.endsWith('.ts'));
  const built = ['index.cjs', ...(hasTypeScript ? ['typescript-hooks.cjs'] : [])];
  return [
    { path: `${RUNTIME_DIR}/action.yml`, content: toYaml(ACTION), ownership: 'generated' },
    ...built.map(
      (name): PlannedFile => ({ path: `${RUNTIME_DIR}/${name}`, content: readBuilt(name), ownership: 'generated' }),
    ),
    {
      path: `${INSTALL_DIR}/.gitattributes`,
      content: 'runtime/** linguist-generated\nruntime/*.cjs -diff -text\n',
      ownership: 'generated',
    },
  ];
}
