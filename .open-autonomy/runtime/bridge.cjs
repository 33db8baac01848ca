/* eslint-disable */
/* eslint max-lines: [1, 1] */
// biome-ignore-all lint format assist: generated
// The first program in the sandbox. It offers each socket that leads out as a port of the sandbox's own loopback,
// and then runs the command. Usage: bridge.cjs '{"PORT": "SOCKET"}' PROGRAM ARGS...
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { connect, createServer } = require('node:net');
const { constants } = require('node:os');

const [sockets, program, ...args] = process.argv.slice(2);

function offer(port, path, host) {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const onward = connect({ path, allowHalfOpen: true });
    client.on('error', () => onward.destroy()).pipe(onward);
    onward.on('error', () => client.destroy()).pipe(client);
  });
  return once(server.listen(Number(port), host), 'listening');
}

// `localhost` may stand for either address, and a machine may have no IPv6.
const listening = Object.entries(JSON.parse(sockets)).flatMap(([port, path]) => [
  offer(port, path, '127.0.0.1'),
  offer(port, path, '::1').catch(() => {}),
]);

Promise.all(listening).then(() => {
  spawn(program, args, { stdio: 'inherit' })
    .on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]))
    .on('error', (error) => {
      console.error(`Could not start ${program}: ${error.message}`);
      process.exit(127);
    });
});
