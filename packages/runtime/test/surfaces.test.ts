import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { sendNotice, surfaceSecrets } from '../src/surfaces/send-notice.ts';

const ALL = ['slack', 'discord', 'telegram', 'webhook'];
const NOTICE = { title: '#7 needs a maintainer', text: 'The checks failed twice.', url: 'https://example.com/7' };

/** `answers` maps a surface to a status. 0 drops the connection. */
async function surfaces(answers = {}) {
  const received = {};
  const paths = [];
  const server = createServer(async (request, response) => {
    const name = request.url.split('/')[1];
    paths.push(request.url);
    received[name] = await json(request);
    if (answers[name] === 0) request.socket.destroy();
    else response.writeHead(answers[name] ?? 200, { location: '/elsewhere' }).end('private words');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    AUTONOMY_SLACK_WEBHOOK_URL: `${url}/slack/hush\n`,
    AUTONOMY_DISCORD_WEBHOOK_URL: `${url}/discord/hush`,
    AUTONOMY_TELEGRAM_API_URL: `${url}/telegram`,
    AUTONOMY_TELEGRAM_BOT_TOKEN: '1:hush',
    AUTONOMY_TELEGRAM_CHAT_ID: '-42',
    AUTONOMY_WEBHOOK_URL: `${url}/webhook/hush`,
  };
  return { env, received, paths };
}

test('each surface gets the notice once, in its own form', async () => {
  const { env, received, paths } = await surfaces({ discord: 204 });
  const outcomes = await sendNotice([...ALL, 'slack'], env, NOTICE);
  expect(outcomes.map(({ surface, delivered }) => [surface, delivered])).toEqual(ALL.map((name) => [name, true]));
  expect(paths.sort()).toEqual(['/discord/hush', '/slack/hush', '/telegram/bot1:hush/sendMessage', '/webhook/hush']);
  const text = '#7 needs a maintainer\n\nThe checks failed twice.\n\nhttps://example.com/7';
  expect(received.slack.text).toBe(text);
  expect(received.telegram).toMatchObject({ chat_id: '-42', text });
  expect(received.discord.content).toContain('The checks failed twice.\n\n<https://example.com/7>');
  expect(received.webhook).toEqual({ schema: 'open-autonomy.notice.v1', ...NOTICE });
});

test('a failure is an outcome that spares the others, follows no redirect and shows no secret', async () => {
  const { env, paths } = await surfaces({ slack: 404, discord: 0, telegram: 307 });
  const outcomes = await sendNotice(ALL, env, NOTICE);
  expect(outcomes.map(({ delivered }) => delivered)).toEqual([false, false, false, true]);
  expect(outcomes[0].detail).toBe('It answered 404. Check AUTONOMY_SLACK_WEBHOOK_URL.');
  expect(JSON.stringify(outcomes)).not.toMatch(/hush|127\.0|private words/);
  expect(paths).toHaveLength(4);
});

test('a missing or malformed secret is named', async () => {
  const outcomes = await sendNotice(['slack', 'telegram'], { AUTONOMY_SLACK_WEBHOOK_URL: 'hush' }, NOTICE);
  expect(outcomes.map(({ detail }) => detail)).toEqual([
    'AUTONOMY_SLACK_WEBHOOK_URL does not give an http(s) address.',
    `Set the secret ${surfaceSecrets(['telegram']).join(' and ')}.`,
  ]);
});

test("a model's words ping nobody, make no link and carry no token", async () => {
  const { env, received } = await surfaces();
  const token = `ghs_${'a1'.repeat(18)}`;
  await sendNotice(ALL, env, { title: 'Help', text: `<!channel> @everyone [here](https://example.com) ${token}` });
  expect(received.slack).toMatchObject({ mrkdwn: false, text: expect.stringContaining('&lt;!channel&gt;') });
  expect(received.discord).toMatchObject({ allowed_mentions: { parse: [] } });
  expect(received.discord.content).not.toContain('[here](');
  expect(received.telegram.text).not.toContain('@everyone');
  expect(JSON.stringify(received)).not.toContain('a1a1');
});

test('a long text gives way to the link', async () => {
  const { env, received } = await surfaces();
  await sendNotice(ALL, env, { ...NOTICE, text: '*@😀 '.repeat(5000) });
  for (const [text, limit] of [
    [received.discord.content, 2000],
    [received.telegram.text, 4096],
    [received.slack.text, 4000],
  ]) {
    expect(text.length).toBeLessThanOrEqual(limit);
    expect(text).toMatch(/https:\/\/example.com\/7>?$/);
    expect(text.isWellFormed()).toBe(true);
  }
});
