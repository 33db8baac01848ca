import { setFlagsFromString } from 'node:v8';
import { getIDToken, getInput, info, setFailed, setOutput, setSecret, summary } from '@actions/core';
import { context } from '@actions/github';
import { runAction } from './run.ts';

// `fetch` parses HTTP in WebAssembly. Optimising that takes a tenth of a job's processor time, and never pays back.
setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');

// Taken out of the environment at once, so that no process that we start inherits it.
const modelKey = getInput('model_key');
delete process.env.INPUT_MODEL_KEY;

void runAction({
  ...{ context, getIDToken, info, setFailed, setOutput, setSecret },
  env: process.env,
  getInput: (name) => (name === 'model_key' ? modelKey : getInput(name)),
  writeSummary: (markdown) => summary.addRaw(markdown, true).write(),
  awaitCancellation() {
    const cancelled = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => cancelled.abort());
    return cancelled.signal;
  },
});
