import { listOfEcosystems, listRegistrySecrets, type Policy, TOOLCHAIN_FOLDERS, UserError } from '@open-autonomy/core';
import { SHORTEST_SECRET } from '@open-autonomy/gates';

type Variables = Readonly<Record<string, string | undefined>>;

/** The variables that shells and toolchains need. Only these pass, because no list of secrets' names is complete. */
const ORDINARY = new RegExp(
  `^(?:PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\\w+|TZ|TMPDIR|SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|${[...listOfEcosystems('homes'), ...Object.keys(TOOLCHAIN_FOLDERS)].join('|')})$`,
);
const OURS =
  /^(?:(?:GH|GITHUB)_\w*TOKEN|(?:ANTHROPIC|OPENAI|OPENROUTER)_(?:API_KEY|AUTH_TOKEN)|MODEL_PROXY_ADMIN_TOKEN|MODEL_ENDPOINT_API_KEY)$/;

/** The values that no run may see. */
export function secretsIn(variables: Variables): string[] {
  return Object.entries(variables).flatMap(([name, value]) => (OURS.test(name) && value ? [value] : []));
}

const SECRET_NAME = /PASS|SECRET|TOKEN|KEY|CREDENTIAL|PWD/i;

/** The values of the variables that a maintainer passed with `--env`. Any of them may be a secret. */
export function listHandedValues(variables: Variables, extra: readonly string[]): string[] {
  return extra.flatMap((name) => variables[name] || []);
}

/** The environment of a run's process, and so of all that a model or a proposal's code starts. */
export function runEnvironment(
  variables: Variables,
  extra: readonly string[],
  secrets: readonly string[],
): Record<string, string> {
  for (const name of extra) {
    const value = variables[name];
    if (value === undefined) throw new UserError(`--env ${name}: no such variable is set. Give a name, not a value.`);
    if (SECRET_NAME.test(name) && value !== '' && value.length < SHORTEST_SECRET) {
      throw new UserError(
        `--env ${name}: a value of fewer than ${SHORTEST_SECRET} characters cannot be told from ordinary text, so it could not be kept out of proposals and logs. Use a longer one.`,
      );
    }
    if (OURS.test(name) || secrets.some((secret) => secret.length >= 8 && value.includes(secret))) {
      throw new UserError(`--env ${name}: a GitHub token or a provider key is never passed to a run.`);
    }
  }
  const passed = Object.entries(variables).filter(([name]) => ORDINARY.test(name) || extra.includes(name));
  return Object.fromEntries(passed.map(([name, value]) => [name, value ?? '']));
}

/** What the sandbox's servers need of the maintainer's variables. */
export function pickOutsideVariables(variables: Variables, policy: Policy): Variables {
  const tokens = policy.sandbox.enabled ? listRegistrySecrets(policy) : [];
  const isNeeded = (name: string): boolean =>
    tokens.includes(name) || /^(?:(?:https?|all|no)_proxy|DOCKER_\w+|CONTAINER_HOST|XDG_RUNTIME_DIR)$/i.test(name);
  return Object.fromEntries(Object.entries(variables).filter(([name]) => isNeeded(name)));
}
