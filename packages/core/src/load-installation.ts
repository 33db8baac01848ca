import { hasErrors } from './diagnostics/diagnostic.ts';
import { DiagnosticError } from './diagnostics/diagnostic-error.ts';
import type { Installation } from './installation.ts';
import { readManifest } from './manifest.ts';
import { MANIFEST_PATH, POLICY_PATH } from './paths.ts';
import type { Policy } from './policy/policy.ts';
import { readPolicyFile } from './policy/policy-file.ts';
import { resolvePolicy } from './policy/resolve.ts';
import { readVariable, refuseVariable, type Variables, variableLayers } from './policy/variables.ts';
import type { Profile } from './profile/profile.ts';
import { UserError } from './user-error.ts';

type Content = Uint8Array | string | undefined;

/** Reads a file by its path from the repository's root. Undefined means that it is absent; a failure throws. */
export type ReadFile = (path: string) => Content | Promise<Content>;

function proxyUrl(variables: Variables): string | undefined {
  const url = readVariable(variables, 'MODEL_PROXY_URL');
  if (url === undefined) return undefined;
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/\/+$/, '');
  return refuseVariable('MODEL_PROXY_URL', url, 'set it to an address such as `https://proxy.example.com`.');
}

/** Throws a `UserError` when a file is missing or broken, so that no work goes on under a policy nobody wrote. */
export async function loadInstallation(read: ReadFile, variables: Variables = {}): Promise<Installation> {
  const [manifest, policyFile] = await Promise.all([read(MANIFEST_PATH), read(POLICY_PATH)]);
  if (manifest === undefined) {
    throw new UserError(
      `${MANIFEST_PATH} is missing, so open-autonomy is not installed here, or is not committed yet. Run \`open-autonomy init\` if you have not, and commit what it writes.`,
    );
  }
  const { version, profile } = readManifest(manifest);
  if (policyFile === undefined) {
    throw new UserError(
      `${POLICY_PATH} is missing. Restore it, or run \`open-autonomy compile\` for a new one. An empty file means the defaults.`,
    );
  }
  const names = profile.agents.map(({ name }) => name);
  const { layer, diagnostics } = readPolicyFile(POLICY_PATH, policyFile, names, profile.box);
  if (hasErrors(diagnostics)) {
    throw new DiagnosticError(diagnostics, `${POLICY_PATH} is broken, and no work is done until it is fixed.`);
  }
  const policy = resolvePolicy(profile.box, layer, ...variableLayers(variables, profile.agents));
  return describeInstallation(version, profile, policy, variables);
}

/** The one place that reads the policy's `gh-actions` section for code that runs on any substrate. */
export function describeInstallation(
  version: string,
  profile: Profile,
  policy: Policy,
  variables: Variables = {},
): Installation {
  const { bot_name: name, bot_email: email, ...actions } = policy['gh-actions'];
  return {
    version,
    profile,
    policy,
    maintainers: [...(readVariable(variables, policy.human.maintainers_var)?.match(/[^\s,;@"'[\]]+/g) ?? [])],
    committer: { name, email },
    checksMinutes: actions.checks_timeout_minutes,
    directActors: actions.acts_directly,
    alerts: actions.alerts,
    proxy: { url: proxyUrl(variables), audience: actions.oidc_audience },
  };
}
