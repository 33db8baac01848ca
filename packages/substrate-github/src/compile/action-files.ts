import { ATTRIBUTES_PATH, DEPENDENCIES_PATH, type PlannedFile, RUNTIME_DIR, yamlFile } from '@open-autonomy/core';
import { type BuiltRuntime, listPartFiles, type PartName, type RuntimeContents } from './runtime-parts.ts';

const ACTION = {
  name: 'open-autonomy',
  description: 'One step of an open-autonomy workflow',
  inputs: {
    step: {
      description: 'admit, work, apply, verify, report, control, resume, preflight or try-models',
      required: true,
    },
    agent: { description: 'The agent that the workflow belongs to' },
    token: { description: "The job's token", required: true },

    admission: { description: 'The output of admit' },
    ticket: { description: 'The output of admit' },
    model_key: { description: "The provider's key, with model_access: key" },
    model_key_name: { description: 'The secret that it comes from' },
    services: { description: "The job's service containers, as JSON" },
    app_key: { description: 'The private key of the App that merges, with `app_client_id`' },
    outcome: { description: 'The result of the job before' },
    handover: { description: 'The outputs of the job before, as JSON' },
    later: { description: 'true in the job that waits for an outage or a rate limit to end' },
  },
  outputs: {
    settled: { description: 'true when running apply or report again would not help' },
    limited: { description: "true when work waits for GitHub's limit on requests" },
    admitted: { description: 'true when the agent may run' },
    admission: { description: 'The item and commits that the run is bound to' },
    ticket: { description: "With the pad in the admission's record, it can be traded once for the run's model token" },
  },
  runs: { using: 'node24', main: 'start.mjs' },
};

/**
 * Keeps git from changing the runtime's bytes. GitHub leaves the runtime out of the repository's languages, and folds
 * its dependencies in a diff.
 */
const ATTRIBUTES = 'runtime/** -text linguist-vendored\nruntime/vendor/** linguist-generated\n';
/** Keeps Prettier from formatting the runtime, even where Prettier arrives after the installation. */
const PRETTIER_SETTINGS = '{ "requirePragma": true }\n';

function listDependencies({ dependencies }: RuntimeContents, files: string[]): string {
  const entries = files.flatMap((file) => {
    const one = dependencies[file];
    return one
      ? `${one.name} ${one.version} (${one.license})\n  package  ${one.integrity}\n  ${file}  sha256-${one.sha256}\n`
      : [];
  });
  return [
    'The packages in vendor/. Each file there holds the used code of one, minified, below its licence.\n',
    ...entries,
  ].join('\n');
}

/** The versions of each package in the runtime's list of dependencies. */
export function readDependencyList(text: string): Map<string, string> {
  const versions = new Map<string, string>();
  for (const [, name = '', version] of text.matchAll(/^(\S+) (\d\S*) \(/gm))
    versions.set(name, [versions.get(name) ?? [], version].flat().join(' and '));
  return versions;
}

/** The runtime as an action in the repository. */
export function actionFiles(built: BuiltRuntime, parts: PartName[]): PlannedFile[] {
  const files = listPartFiles(built, parts);
  const generated = (path: string, content: PlannedFile['content']): PlannedFile => ({
    path,
    content,
    ownership: 'generated',
  });
  return [
    yamlFile(`${RUNTIME_DIR}/action.yml`, 'It is replaced at each upgrade.', ACTION),
    ...files.map((name) => generated(`${RUNTIME_DIR}/${name}`, built.read(name))),
    generated(DEPENDENCIES_PATH, listDependencies(built, files)),
    generated(`${RUNTIME_DIR}/.prettierrc`, PRETTIER_SETTINGS),
    generated(
      `${RUNTIME_DIR}/.gitignore`,
      '# A rule of the repository, such as `vendor/`, must not hide a file here.\n!*\n',
    ),
    generated(ATTRIBUTES_PATH, ATTRIBUTES),
  ];
}
