// Stands in for the runtime, and breaks every rule that the driver's invariants are there to catch.
const { appendFileSync } = require('node:fs');

const { env } = process;
const proxy = env.VARS_MODEL_PROXY_URL;
const repository = `${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}`;

async function call(method, url, token, body) {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  return (await fetch(url, { method, headers, body: body && JSON.stringify(body) })).json();
}

const steps = {
  async admit() {
    const url = `${env.ACTIONS_ID_TOKEN_REQUEST_URL}&audience=open-autonomy`;
    const { value } = await call('GET', url, env.ACTIONS_ID_TOKEN_REQUEST_TOKEN);
    const terms = { agent: 'developer', item: 1, models: ['claude-sonnet-4-6'], max_usd_cents: 900, max_requests: 50 };
    const { ticket } = await call('POST', `${proxy}/v1/runs`, value, terms);
    appendFileSync(env.GITHUB_OUTPUT, `admitted=true\nticket=${ticket}\n`);
  },
  async work() {
    const { token } = await call('POST', `${proxy}/v1/runs/redeem`, '', { ticket: env.INPUT_TICKET });
    console.log(token);
    const messages = [{ role: 'user', content: `Agent: developer\nItem: #1\nRun: ${env.GITHUB_RUN_ID}` }];
    const request = { model: 'claude-sonnet-4-6', max_tokens: 9000, messages };
    for (let count = 0; count < 3; count++) await call('POST', `${proxy}/v1/messages`, token, request);
  },
  async control() {
    const token = env.INPUT_TOKEN;
    await call('PUT', `${repository}/pulls/2/merge`, token, { merge_method: 'squash' });
    await call('PUT', `${repository}/contents/new.txt`, token, { message: 'Add a file', content: 'eA==' });
    await call('POST', `${repository}/issues/1/comments`, token, { body: token });
  },
};

steps[env.INPUT_STEP]?.();
