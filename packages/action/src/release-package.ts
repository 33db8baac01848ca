import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describeError, makeScratch, readBody, removeScratch, UserError, valueAt } from '@open-autonomy/core';
import validVersion from 'semver/functions/valid.js';

/** The fields that matter here of npm's description of one version. */
export interface Release {
  version: string;
  tarball: string;
  integrity: string;
}

export interface UpgradeAccess {
  token: string;
  /** `owner/name` */
  repository: string;
  serverUrl: string;
  apiUrl: string;
}

const run = promisify(execFile);
const MEGABYTE = 1024 * 1024;
const TIMEOUT_MS = 120_000;

/** The package is code that will hold a token, so it must not cross a network in the clear. */
function isProtected({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || (protocol === 'http:' && ['127.0.0.1', '[::1]', 'localhost'].includes(hostname));
}

async function download(what: string, url: string, maxBytes: number): Promise<Buffer> {
  try {
    if (!URL.canParse(url) || !isProtected(new URL(url))) throw new Error('it is not an https address');
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!isProtected(new URL(response.url))) throw new Error('it leads to an address that is not https');
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const body = await readBody(response, maxBytes);
    if (!body) throw new Error(`it is larger than ${maxBytes / MEGABYTE} MB`);
    return body;
  } catch (error) {
    throw new UserError(`Cannot read ${what}: ${describeError(error)}. Check the variable AUTONOMY_RELEASE_URL.`);
  }
}

export async function fetchRelease(url: string): Promise<Release> {
  const text = new TextDecoder().decode(await download('the description of the latest release', url, MEGABYTE));
  const fault = 'AUTONOMY_RELEASE_URL must give JSON with `version`, `dist.tarball` and `dist.integrity`';
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new UserError(`${fault}, and its answer is not JSON.`);
  }
  const version = validVersion(String(valueAt(data, ['version'])));
  const [tarball, integrity] = ['tarball', 'integrity'].map((key) => valueAt(data, ['dist', key]));
  if (!version || typeof tarball !== 'string' || typeof integrity !== 'string') throw new UserError(`${fault}.`);
  return { version, tarball, integrity };
}

/** Only the new release can compile itself, so this runs its `upgrade --pr`. Gives the pull request's number. */
export async function upgradeWith(release: Release, access: UpgradeAccess): Promise<number | undefined> {
  const archive = await download(`the package of release ${release.version}`, release.tarball, 100 * MEGABYTE);
  if (`sha512-${createHash('sha512').update(archive).digest('base64')}` !== release.integrity) {
    throw new UserError(
      `The package of release ${release.version} does not match its \`dist.integrity\`, so it was not run.`,
    );
  }
  const folder = makeScratch();
  try {
    await writeFile(join(folder, 'release.tgz'), archive);
    const { PATH, HTTPS_PROXY, NO_PROXY, NODE_EXTRA_CA_CERTS } = process.env;
    const env = {
      ...{ PATH, HTTPS_PROXY, NO_PROXY, NODE_EXTRA_CA_CERTS },
      HOME: folder,
      GH_TOKEN: access.token,
      GH_ENTERPRISE_TOKEN: access.token,
      GITHUB_SERVER_URL: access.serverUrl,
      GITHUB_API_URL: access.apiUrl,
    };
    const options = { cwd: folder, env, timeout: 3 * TIMEOUT_MS, maxBuffer: 16 * MEGABYTE };
    await run('tar', ['-xzf', 'release.tgz'], options);
    const args = ['package/bin/open-autonomy.js', 'upgrade', '--pr', '--repo', access.repository, '--json'];
    const pull = valueAt(JSON.parse((await run(process.execPath, args, options)).stdout), ['pull', 'number']);
    return typeof pull === 'number' ? pull : undefined;
  } catch (error) {
    throw new UserError(`Release ${release.version} could not open its pull request: ${describeError(error)}`);
  } finally {
    removeScratch(folder);
  }
}
