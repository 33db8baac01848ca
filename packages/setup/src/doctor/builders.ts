/** Services that build every pushed branch with their own secrets, before anybody has reviewed it. */

import { decodeText, parseJson, valueAt } from '@open-autonomy/core';
import { hostReader, PROVISION_PATHS } from '@open-autonomy/host-github';
import picomatch from 'picomatch';
import { proposes } from '../provision/needs.ts';
import { failed, passed, type SetupFinding } from './finding.ts';
import type { Subject } from './subject.ts';

interface Builder {
  name: string;
  file: string;
  /** Whether the builder's settings keep it off the proposals. */
  staysOff(settings: string): boolean;
  fix: string;
}

const BUILDERS: Builder[] = [
  {
    name: 'Vercel',
    file: 'vercel.json',
    staysOff(settings) {
      const enabled = valueAt(parseJson(settings), ['git', 'deploymentEnabled']);
      const values = Object.entries(enabled ?? {}).flatMap(([pattern, value]) =>
        picomatch.isMatch('agent/issue-1', pattern) ? [value] : [],
      );
      return enabled === false || (values.length > 0 && values.every((value) => value === false));
    },
    fix: 'Put `"git": { "deploymentEnabled": { "agent/**": false } }` in vercel.json',
  },
  {
    name: 'Netlify',
    file: 'netlify.toml',
    staysOff: (settings) =>
      /^\s*ignore\s*=.*agent/m.test(settings) ||
      /\[context\.deploy-preview\][^[]*\n\s*ignore\s*=\s*["']exit 0/.test(settings),
    fix: 'Put `ignore = "case $HEAD in agent/*) exit 0;; esac; exit 1"` under `[build]` in netlify.toml',
  },
  {
    name: 'Cloudflare',
    file: '',
    staysOff: () => false,
    fix: 'Exclude `agent/*` from its preview branches, in its dashboard',
  },
];

export async function checkBuilders(subject: Subject): Promise<SetupFinding[]> {
  const { octokit, repo, repository, installation, tip, read, file } = subject;
  if (!proposes(installation)) return [];
  const [files, checks] = await Promise.all([repository.listFiles(tip), hostReader(octokit, repo).checks(tip)]);
  const findings = BUILDERS.map(async ({ name, file: settingsFile, staysOff, fix }): Promise<SetupFinding[]> => {
    const id = name.toLowerCase();
    const paths = files
      .map(({ path }) => path)
      .filter(
        (path) =>
          settingsFile &&
          /^(?:[^/]+\/){0,2}([^/]+)$/.exec(path)?.[1] === settingsFile &&
          !/^(?:examples?|tests?)\//.test(path),
      );
    if (paths.length === 0 && !checks.some((check) => check.name.toLowerCase().includes(id))) return [];
    const settings = await Promise.all(paths.map(async (path) => decodeText((await read(path)) ?? '')));
    if (file.accepted_builders.includes(id) || (paths.length > 0 && settings.every(staysOff)))
      return [passed('builders', `${name} is kept off the agents' branches.`)];
    const accept = `If you have done that in its dashboard, list \`${id}\` under \`accepted_builders\` in ${PROVISION_PATHS[0]}.`;
    return [
      failed(
        'builders',
        `${name} would build an agent's code with its secrets, before any review.`,
        `${fix}. ${accept}`,
      ),
    ];
  });
  return (await Promise.all(findings)).flat();
}
