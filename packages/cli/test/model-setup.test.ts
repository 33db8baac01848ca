import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { POLICY_PATH } from '@open-autonomy/core';
import { withSavedKeys } from '@open-autonomy/engine/saved-keys';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { cli, folderWith, listFilesIn, read, write } from './adoption.ts';

const KEY = 'made-up-key';

async function startProvider() {
  const server = createServer(({ headers }, response) => {
    const data = [{ id: 'gpt-6.1-sol' }, { id: 'mine' }];
    response.writeHead(headers.authorization === `Bearer ${KEY}` ? 200 : 401).end(JSON.stringify({ data }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/v1`;
}

test('model setup checks the key, writes the policy and the workflows, and keeps the key outside the repository', async () => {
  const [dir, HOME, url] = [folderWith(), folderWith(), await startProvider()];
  await cli(dir, ['init', '--model-access', 'key', '--test', 'true']);
  const before = listFilesIn(dir);
  const setUp = (key) => cli(dir, ['model', 'setup', 'openai'], { HOME, OPENAI_BASE_URL: url, OPENAI_API_KEY: key });

  expect(await setUp('wrong')).toMatchObject({ code: 1, stderr: expect.stringContaining('refuses the key') });
  expect([listFilesIn(dir), listFilesIn(HOME)]).toEqual([before, {}]);

  const { code, stdout } = await setUp(KEY);
  expect(code).toBe(0);
  expect(parse(read(dir, POLICY_PATH)).model).toEqual({ name: 'gpt-6.1-sol', harness: 'codex' });
  expect(read(dir, '.github/workflows/developer.yml').match(/secrets\.\w+/g)).toEqual(['secrets.OPENAI_API_KEY']);
  expect(stdout + JSON.stringify(listFilesIn(dir))).not.toContain(KEY);
  expect(statSync(join(HOME, '.config/open-autonomy/keys.json')).mode & 0o777).toBe(0o600);
  expect(withSavedKeys({ HOME }).OPENAI_API_KEY).toBe(KEY);

  const flags = ['--base-url', url, '--model', 'mine', '--price', '1,4'];
  expect((await cli(dir, ['model', 'setup', ...flags], { HOME, MODEL_ENDPOINT_API_KEY: KEY })).code).toBe(0);
  expect(parse(read(dir, POLICY_PATH)).model).toMatchObject({
    base_url: url,
    harness: 'builtin',
    price: { output_usd_per_mtok: 4 },
  });
  const keyFor = (base_url) => withSavedKeys({ HOME }, { base_url }).MODEL_ENDPOINT_API_KEY;
  expect([keyFor(url), keyFor('https://elsewhere.example/v1')]).toEqual([KEY, undefined]);
});

test('a key in the job is refused together with sandbox.enabled: false', async () => {
  const dir = folderWith();
  write(dir, { [POLICY_PATH]: 'sandbox: { enabled: false }\n' });
  expect(await cli(dir, ['init', '--model-access', 'key'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('could read the key'),
  });
});
