/* eslint-disable */
/* eslint max-lines: [1, 1] */
// biome-ignore-all lint format assist: generated
// Starts the programs of one run's tools. Each command in the sandbox has a network of its own, so a browser reaches a
// development server only if both are started from here. Orders and events are JSON, one a line.
const { spawn } = require('node:child_process');
const { createInterface } = require('node:readline');

const children = new Map();
const send = (event) => process.stdout.write(`${JSON.stringify(event)}\n`);

function start(id, { program, args, env }) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, detached: true });
  children.set(id, child);
  child.stdin.on('error', () => {});
  child.stdout.setEncoding('utf8').on('data', (stdout) => send({ id, stdout }));
  child.stderr.setEncoding('utf8').on('data', (stderr) => send({ id, stderr }));
  child.on('error', (error) => send({ id, stderr: `Could not start ${program}: ${error.message}` }));
  child.on('close', (code, signal) => {
    children.delete(id);
    send({ id, ended: signal ?? `exit code ${code}` });
  });
}

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, command, input, stop } = JSON.parse(line);
  if (command) start(id, command);
  if (input) children.get(id)?.stdin.write(input);
  if (!stop || !children.get(id)?.pid) return;
  try {
    process.kill(-children.get(id).pid, 'SIGKILL');
  } catch {
    // It has ended meanwhile.
  }
});
