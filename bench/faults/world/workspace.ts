import type { Proof } from '@open-autonomy/gates';
import { NO_SANDBOX } from '@open-autonomy/harness';
import type { Prover, Shell, WorkEnvironment } from '@open-autonomy/runtime';

export const JOB_TOKEN = 'the-token-of-this-job';

const refuseCommands: Shell = () => Promise.reject(new Error('No agent of this profile runs a command of its own.'));

/** `folder` is the one that the job hands over. */
export function fakeWorkEnvironment(checkout: string, folder: string, shell: Shell = refuseCommands): WorkEnvironment {
  return {
    workspace: {
      complete: async () => [],
      folder: checkout,
      open: async () => ({ conflicts: [] }),
      capture: async () => ({ credentials: [], omitted: [] }),
      showCopy: async () => {},
      openCopy: () => Promise.reject(new Error('No agent of this profile runs a command of its own.')),
      compare: async () => [],
      layOut: async () => {},
      reset: async () => {},
      switchTo: async () => {},
      fetch: async () => {},
      confine: () => {},
      settle: async () => {},
      listFiles: async () => [],
    },
    openSandbox: async () => ({ ...NO_SANDBOX, shell }),
    loadProver: async () => FAKE_PROVER,
    env: { GH_TOKEN: JOB_TOKEN },
    folder,
    signal: new AbortController().signal,
  };
}

/** The proof that every change gets, because the fake changes are no code that could be run. */
const PROVEN: Proof = { oldTests: 'pass', newTests: 'fail', touchesTests: true, touchesCode: true, hunks: [] };

export const FAKE_PROVER: Prover = {
  readReport: () => undefined,
  isFailingTest: () => false,
  prepareProof: async () => async () => PROVEN,
  prepareGateTrial: () => Promise.reject(new Error('No history has the checks show that they can fail.')),
};
