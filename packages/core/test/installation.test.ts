import { describe, expect, test } from 'vitest';
import {
  loadInstallation,
  loadProfile,
  planManifest,
  resolveBudget,
  resolveModel,
  variableLayers,
} from '../src/index.ts';
import { IR, profileWith } from './folders.ts';

async function install(policy: string | undefined, variables = {}, box = '{}') {
  const { profile } = await loadProfile(profileWith({ 'ir.yml': `${IR}policy: { box: ${box} }\n` }));
  const files = {
    '.open-autonomy/autonomy.yml': planManifest(profile, '1.2.3').content,
    '.open-autonomy/policy.yml': policy,
  };
  return { written: profile, ...(await loadInstallation((path) => files[path], variables)) };
}

test('a job reads the profile that was compiled', async () => {
  const { written, profile, version, policy } = await install('', {}, '{ ours: { "no": [1.10, "1.10", null] } }');
  expect(profile).toEqual(written);
  expect(version).toBe('1.2.3');
  expect(policy.autonomy.level).toBe('develop-only');
});

test('the box, the file and the variables win in that order', async () => {
  const { policy } = await install(
    'autonomy: { max_develop_attempts: 5, pm_limit: 6 }',
    { PUBLIC_AGENT_PM_LIMIT: ' 7 ' },
    '{ autonomy: { max_ci_retries: 4, max_develop_attempts: 4, pm_limit: 4 } }',
  );
  expect(policy.autonomy).toMatchObject({
    max_review_retries: 2,
    max_ci_retries: 4,
    max_develop_attempts: 5,
    pm_limit: 7,
  });
});

test("a list of protections adds to the profile's, and a section whose lines are commented out changes nothing", async () => {
  const box = '{ risk: { human_required_topics: [auth] }, ci: { commands: [make] } }';
  const { policy } = await install('risk: { human_required_topics: [billing] }\nci:\n  # commands: []\n', {}, box);
  expect(policy.risk.human_required_topics).toEqual(['auth', 'billing']);
  expect(policy.ci.commands).toEqual(['make']);
});

test('an agent has its own budget and model, by its name or its role', async () => {
  const variables = { PUBLIC_AGENT_REVIEW_MODEL: 'careful', PUBLIC_AGENT_DEVELOPER_MAX_USD_CENTS: '900' };
  const { profile, policy } = await install('budget: { max_requests: 9 }\nmodel: { name: usual }', variables);
  expect(resolveBudget(policy, profile.agents[0])).toEqual({ max_usd_cents: 900, max_requests: 9 });
  expect(resolveBudget(policy, profile.agents[1])).toEqual({ max_usd_cents: 200, max_requests: 9 });
  expect([resolveModel(policy, 'developer').name, resolveModel(policy, 'reviewer').name]).toEqual(['usual', 'careful']);
});

test('lists and addresses in variables are read as people type them', async () => {
  const { policy, maintainers, proxy } = await install('', {
    PUBLIC_AGENT_ALLOWED_PATHS: 'src/**/*.{ts,js}, docs/\r\n',
    PUBLIC_AGENT_MAINTAINERS: '@ada, acme/core',
    PUBLIC_AGENT_LEVEL: 'Audit-Only',
    MODEL_PROXY_URL: 'https://proxy.example.com/',
  });
  expect(policy.autonomy).toMatchObject({ level: 'audit-only', allowed_paths: ['src/**/*.{ts,js}', 'docs/'] });
  expect(maintainers).toEqual(['ada', 'acme/core']);
  expect(proxy.url).toBe('https://proxy.example.com');
});

test('either the file or the variable pauses, and neither undoes the other', async () => {
  const paused = async (file, variable) =>
    (await install(`autonomy: { paused: ${file} }`, { PUBLIC_AGENT_REPO_PAUSED: variable })).policy.autonomy.paused;
  expect([await paused(true, 'false'), await paused(false, 'TRUE'), await paused(false, '')]).toEqual([
    true,
    true,
    false,
  ]);
});

describe('work stops', () => {
  test.each([
    ['PUBLIC_AGENT_LEVEL', 'automerge', 'did you mean `auto-merge`'],
    ['PUBLIC_AGENT_MAX_USD_CENTS', '2.50', 'a whole number'],
    ['PUBLIC_AGENT_REPO_PAUSED', 'ture', '`true` or `false`'],
    ['PUBLIC_AGENT_ALLOWED_PATHS', '["src/**"]', 'no quotes or brackets'],
    ['MODEL_PROXY_URL', 'proxy.example.com', 'an address such as'],
  ])('when %s is %s', async (name, value, fix) => {
    await expect(install('', { [name]: value })).rejects.toThrow(new RegExp(`${name}.*${fix}`));
  });

  test('when the policy is broken or gone', async () => {
    await expect(install('autonomy: { levle: audit-only }')).rejects.toThrow(/is broken[\s\S]*policy.yml:1:13/);
    await expect(install(undefined)).rejects.toThrow('policy.yml is missing');
  });
});

test('a variable that looks like one of ours and is not read is refused, and any other is left alone', () => {
  for (const name of ['PUBLIC_AGENT_MAX_USD', 'PUBLIC_AGENT_REPO_PAUSE', 'PUBLIC_AGENT_MAX_DEVELOP_ATEMPTS']) {
    expect(() => variableLayers({ [name]: '1' }, [])).toThrow(`Nothing reads the variable ${name}. Did you mean`);
  }
  const others = {
    PUBLIC_AGENT_QA_MODEL: 'a',
    PUBLIC_AGENT_PROXY_HOST: 'a',
    PUBLIC_AGENT_MAINTAINERS: 'a',
    MAX_USD: '1',
  };
  expect(variableLayers(others, [])).toEqual(variableLayers({}, []));
});
