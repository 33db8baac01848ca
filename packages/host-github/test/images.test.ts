import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { readImages } from '../src/images.ts';

async function serve() {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(200, { 'content-type': url.includes('svg') ? 'image/svg+xml' : 'image/png' });
    response.end(url.includes('huge') ? Buffer.alloc(4_000_000) : url);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { asked, url: `http://127.0.0.1:${server.address().port}` };
}

test("fetches the pictures that GitHub keeps and a model can take, and nobody else's", async () => {
  const [github, elsewhere] = [await serve(), await serve()];
  const sources = [`${elsewhere.url}/a`, ...['shot?a=1&amp;b=2', 'svg', 'huge'].map((path) => `${github.url}/${path}`)];
  const data = { html_url: github.url, body_html: sources.map((source) => `<img alt="" src="${source}">`).join('') };
  const images = await readImages({ rest: { issues: { get: async () => ({ data }) } } }, {}, 1);
  expect(images.map(({ mediaType, bytes }) => `${mediaType} ${Buffer.from(bytes)}`)).toEqual([
    'image/png /shot?a=1&b=2',
  ]);
  expect(elsewhere.asked).toEqual([]);
});
