// The two servers that proxy.ts starts beside the proxy: `provider`, and `bare URL`. Each prints its address.
import { Agent, createServer, type RequestListener, request } from 'node:http';
import type { AddressInfo } from 'node:net';

const event = (type: string, fields: object = {}): Buffer =>
  Buffer.from(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);

function provider(): RequestListener {
  const usage = { input_tokens: 12, output_tokens: 50 };
  const whole = JSON.stringify({ type: 'message', content: [{ type: 'text', text: 'Hello.' }], usage });
  const delta = event('content_block_delta', { index: 0, delta: { type: 'text_delta', text: 'a few more words ' } });
  const events = [
    event('message_start', { message: { usage: { ...usage, output_tokens: 1 } } }),
    ...Array.from({ length: 50 }, () => delta),
    event('message_delta', { delta: { stop_reason: 'end_turn' }, usage }),
    event('message_stop'),
  ];
  return (incoming, response) => {
    incoming.resume().on('end', () => {
      // The size tells the two workloads apart, so that the provider's own work hides little of the proxy's.
      const isSmall = Number(incoming.headers['content-length']) < 10_000;
      response.writeHead(200, { 'content-type': isSmall ? 'application/json' : 'text/event-stream' });
      if (!isSmall) for (const each of events) response.write(each);
      response.end(isSmall ? whole : undefined);
    });
  };
}

/** Pipes both ways, and reads nothing. */
function bare({ hostname, port }: URL): RequestListener {
  const agent = new Agent({ keepAlive: true, timeout: 4000 });
  return (incoming, response) => {
    const { method, url: path, headers } = incoming;
    incoming.pipe(
      request({ hostname, port, method, path, headers, agent }, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
      }),
    );
  };
}

const [role, upstream = ''] = process.argv.slice(2);
const server = createServer({ keepAliveTimeout: 75_000 }, role === 'bare' ? bare(new URL(upstream)) : provider());
server.listen(0, '127.0.0.1', () => {
  console.log(JSON.stringify({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }));
});
