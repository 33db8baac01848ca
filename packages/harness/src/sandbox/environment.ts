import { delimiter, join } from 'node:path';
import { listOfEcosystems } from '@open-autonomy/core';

/**
 * The variables that name the user's own folders and sockets. Without them, package managers write to the sandbox's
 * home.
 */
const USERS_FOLDERS = new RegExp(
  `^(?:XDG_\\w+|SSH_AUTH_SOCK|DOCKER_HOST|TE?MP|${[...listOfEcosystems('homes'), ...listOfEcosystems('installFolders')].join('|')})$`,
  'i',
);
const PROXY_SETTINGS = /^(?:https?|all|no)_proxy$/i;

/** The port of the sandbox's own loopback at which the egress proxy is offered. */
export const EGRESS_PORT = 31_280;

function pointAtEgress(): Record<string, string> {
  const url = `http://127.0.0.1:${EGRESS_PORT}`;
  const direct = 'localhost,.localhost,127.0.0.1,127.0.0.0/8,0.0.0.0,::1';
  return {
    ...{ HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: direct, http_proxy: url, https_proxy: url, no_proxy: direct },
    // `NODE_USE_ENV_PROXY` is for Node's own `fetch`, and so for Corepack.
    ...{ YARN_HTTP_PROXY: url, YARN_HTTPS_PROXY: url, NODE_USE_ENV_PROXY: '1' },
  };
}

/** The options that give Java its home and its proxy, since it takes neither from the usual variables. */
function configureJava(home: string, given: string | undefined): string {
  const proxies = ['http', 'https'].map(
    (scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${EGRESS_PORT}`,
  );
  return [given, `-Duser.home="${home}"`, ...proxies, '-Daether.connector.http.useSystemProperties=true']
    .filter(Boolean)
    .join(' ');
}

export function buildInnerEnvironment(
  env: Record<string, string>,
  home: string,
  javaTrust?: string,
): Record<string, string> {
  const installed = listOfEcosystems('programs').map((folder) => join(home, folder));
  const kept = Object.entries(env).filter(([name]) => !USERS_FOLDERS.test(name) && !PROXY_SETTINGS.test(name));
  return {
    ...Object.fromEntries(kept),
    ...pointAtEgress(),
    JAVA_TOOL_OPTIONS: configureJava(home, [env.JAVA_TOOL_OPTIONS, javaTrust].filter(Boolean).join(' ')),
    // The folders of installed programs come last, so that nothing installed there takes the place of git.
    PATH: [env.PATH ?? '/usr/bin:/bin', ...installed].join(delimiter),
    RUNNER_TEMP: '/tmp',
    HOME: home,
    TMPDIR: '/tmp',
  };
}
