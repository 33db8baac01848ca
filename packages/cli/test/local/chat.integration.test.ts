import { startGitHub } from '@open-autonomy/github-simulator';
import { expect, onTestFinished, test } from 'vitest';
import { discordStandIn, slackStandIn, TOKENS, telegramStandIn } from '../../../chat/test/stand-ins.ts';
import { eventually, KEY, machine, PASS } from './machine.ts';

const PEOPLE = { keeper: { slack: 'U100', discord: '200', telegram: 300 } };
const FILE_TASK = {
  tools: [{ name: 'file_task', input: { title: 'Add usage', body: 'One line.' } }],
  result: 'That is dealt with.',
};
const write = (word) => ({ shell: [`echo ${word} >> README.md`], result: { summary: `Add ${word}` } });

async function serving(script, chat = {}) {
  const rig = await machine({
    policy: { autonomy: { level: 'develop-only' }, chat: { people: PEOPLE, ...chat } },
    script,
  });
  const [slack, discord, telegram] = await Promise.all([slackStandIn(), discordStandIn(), telegramStandIn()]);
  Object.assign(rig.env, {
    ...{
      AUTONOMY_SLACK_BOT_TOKEN: TOKENS.slackBot,
      AUTONOMY_SLACK_APP_TOKEN: TOKENS.slackApp,
      AUTONOMY_SLACK_API_URL: `${slack.url}/`,
    },
    ...{ AUTONOMY_DISCORD_BOT_TOKEN: TOKENS.discord, AUTONOMY_DISCORD_API_URL: discord.url },
    ...{ AUTONOMY_TELEGRAM_BOT_TOKEN: TOKENS.telegram, AUTONOMY_TELEGRAM_API_URL: telegram.url },
  });
  async function start() {
    const server = rig.launch('chat', 'serve');
    await eventually(() => expect(server.seen.output.match(/Connected to/g)).toHaveLength(3));
    return server;
  }
  return { ...rig, slack, discord, telegram, start };
}

/** Waits for a message that comes after this call. */
function next(service, pattern) {
  const known = service.sent.length;
  return eventually(
    () =>
      service.sent.slice(known).find(({ text }) => pattern.test(text)) ??
      expect.unreachable(`${pattern} in ${JSON.stringify(service.sent.slice(known).map(({ text }) => text))}`),
  );
}

test('a question on Telegram is followed up on Slack after a restart. A stranger and a timeout do nothing', async () => {
  const hostile = `@everyone <!channel> **bold** ${KEY} ${TOKENS.discord} ${'word '.repeat(1000)}END`;
  const { slack, discord, telegram, start, model, json } = await serving(
    {
      ask: [
        { tools: [{ name: 'read', input: { path: 'README.md' } }], result: 'It is a demo.' },
        { require: ['What is this?', 'It is a demo.', 'And a < b?'], result: hostile },
        { result: hostile },
        FILE_TASK,
      ],
    },
    { confirm_seconds: 1 },
  );
  const first = await start();
  for (const [service, user] of [
    [slack, 'U999'],
    [discord, '999'],
    [telegram, '999'],
  ])
    service.say(user, 'Let me in');
  slack.say('U100', 'In public', 'channel');
  telegram.say('300', 'What is this?');
  const answer = await next(telegram, /It is a demo/);
  expect([model.runs.length, slack.sent, discord.sent, telegram.sent]).toEqual([1, [], [], [answer]]);
  first.child.kill();
  expect((await first.ended).code).toBe(0);

  await start();
  slack.say('U100', 'And a &lt; b?');
  await next(slack, /END/);
  discord.say('200', 'Again');
  await next(discord, /END/);
  expect(slack.sent[0]).toMatchObject({ text: expect.stringContaining('&lt;!channel&gt;'), raw: { mrkdwn: 'false' } });
  expect(discord.sent[0]).toMatchObject({
    text: expect.stringContaining('\\*\\*bold'),
    raw: { allowed_mentions: { parse: [] } },
  });
  expect(JSON.stringify([slack.sent, discord.sent]).replaceAll('\\', '')).not.toContain('made-up');
  slack.say('U100', `!inspect ${/Run (\d+)/.exec(answer.text)[1]}`);
  await next(slack, /read README.md: # Demo/);

  telegram.say('300', 'Add usage');
  const [question] = await Promise.all([next(telegram, /File this task/), next(telegram, /dealt with/)]);
  telegram.press('300', question.buttons[0]);
  await next(telegram, /no longer works/);
  expect(model.runs.at(-1).toolOutputs).toEqual([expect.stringContaining('not allowed')]);
  expect((await json('tasks', '--all')).tasks).toEqual([]);
  expect([model.runs.flatMap(({ problems }) => problems), slack.unacknowledged.size]).toEqual([[], 0]);
});

test("a change that is asked for in chat merges on an approval from Discord, and not on a stale button or a stranger's", async () => {
  const { slack, discord, telegram, start, repo, json } = await serving({
    ask: [FILE_TASK],
    developer: [write('Usage'), write('Example')],
    reviewer: PASS,
  });
  await start();
  telegram.isDown = true;
  slack.say('U100', 'Add usage');
  slack.press('U100', (await next(slack, /File this task/)).buttons[0]);
  const stale = await next(discord, /Commit [0-9a-f]{40}/);
  expect(stale.text).toMatch(/Add Usage.*It passes the checks.*pass, risk low/s);
  await eventually(() => expect(slack.sent.at(-1).buttons).toEqual(stale.buttons));

  discord.say('200', '/run 1 Add an example too.');
  const fresh = await next(discord, /Add Example.*Commit/s);
  discord.press('999', fresh.buttons[0]);
  discord.press('200', stale.buttons[0]);
  await next(discord, /no longer works/);
  expect(repo.git('show', 'main:README.md')).toBe('# Demo');

  discord.press('200', fresh.buttons[0]);
  await next(discord, /keeper approved/);
  await eventually(() => expect(repo.git('show', 'main:README.md')).toBe('# Demo\nUsage\nExample'));
  slack.press('U100', fresh.buttons[1]);
  await next(slack, /no longer works/);
  const { decisions } = await json('why', '1');
  expect(decisions.filter(({ stage, decision }) => stage === 'control' && decision === 'approved')).toMatchObject([
    { actor: 'keeper' },
  ]);
  expect(discord.sent.every(({ to }) => to === '200')).toBe(true);
});

test("on GitHub a command is recorded as that maintainer's, for as long as they have write access", async () => {
  const people = { ...PEOPLE, reader: { telegram: 400 } };
  const { telegram, start, repo, env, json } = await serving({}, { people });
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const files = Object.fromEntries(
    repo
      .git('ls-files')
      .split('\n')
      .map((path) => [path, repo.read(path)]),
  );
  const hosted = await github.createRepository({ files, users: { owner: 'admin', keeper: 'write', reader: 'read' } });
  Object.assign(env, { GITHUB_SERVER_URL: github.url, GITHUB_API_URL: github.url, GH_TOKEN: github.token('owner') });
  repo.git('remote', 'add', 'origin', hosted.cloneUrl);
  repo.git('config', 'open-autonomy.codeHost', 'github');
  await hosted.as('owner').openIssue({ title: 'Add usage' });
  await start();

  telegram.say('400', '/pause 1 repo');
  telegram.say('300', '/pause 1');
  await next(telegram, /#1 is paused/);
  expect(telegram.sent.map(({ to }) => to)).toEqual(['300']);
  expect((await json('why', '1')).decisions).toMatchObject([{ decision: 'paused', actor: 'keeper' }]);
});

test('Slack is joined again after the network was away, and the others go on meanwhile', async () => {
  const { slack, telegram, start } = await serving({ ask: [{ result: 'It is a demo.' }] });
  await start();
  await slack.goAway(async () => {
    telegram.say('300', 'What is this?');
    await next(telegram, /It is a demo/);
    await eventually(() => expect(slack.refused).toBeGreaterThan(3));
  });
  await eventually(() => expect(slack.sockets.clients.size).toBe(1));
  slack.say('U100', 'What is this?');
  await next(slack, /It is a demo/);
});
