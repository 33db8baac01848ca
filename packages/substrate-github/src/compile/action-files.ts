import { ATTRIBUTES_PATH, generatedHeading, type PlannedFile, RUNTIME_DIR, toYaml } from '@open-autonomy/core';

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
    model_key: { description: "The provider's key, with model_access: key" },
    model_key_name: { description: 'The secret that it comes from' },
    app_key: { description: 'The private key of the App that merges, with `app_client_id`' },
    outcome: { description: 'The result of the job before' },
    handover: { description: 'The outputs of the job before, as JSON' },
    later: { description: 'true in the job that waits for an outage or a rate limit to end' },
  },
  outputs: {
    settled: { description: 'true when running apply or report again would not help' },
    admitted: { description: 'true when the agent may run' },
    admission: { description: 'The item and commits that the run is bound to' },
    ticket: { description: "With the pad in the admission's record, it can be traded once for the run's model token" },
  },
  runs: { using: 'node24', main: 'start' },
};

/** Gives the files of the built runtime, by name. */
export type ReadBuilt = () => Record<string, Uint8Array | string>;

/** The runtime as an action in the repository. The attributes keep git from changing its bytes. */
export function actionFiles(readBuilt: ReadBuilt): PlannedFile[] {
  return [
    {
      path: `${RUNTIME_DIR}/action.yml`,
      content: generatedHeading('It is replaced at each upgrade.') + toYaml(ACTION),
      ownership: 'generated',
    },
    ...Object.entries(readBuilt()).map(
      ([name, content]): PlannedFile => ({ path: `${RUNTIME_DIR}/${name}`, content, ownership: 'generated' }),
    ),
    {
      path: ATTRIBUTES_PATH,
      content: 'runtime/code.br.* binary\n',
      ownership: 'generated',
    },
  ];
}
