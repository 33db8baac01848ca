import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createApp } from './app.mjs';

const app = createApp(process.env.NOTES_KEY);

createServer(async (request, response) => {
  const { method, url, headers } = request;
  try {
    const [status, body] = app({ method, url, authorization: headers.authorization, body: await text(request) });
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  } catch (error) {
    console.error(error);
    response.writeHead(500).end();
  }
}).listen(3000, '127.0.0.1');
