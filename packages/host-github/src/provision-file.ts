import {
  closed,
  either,
  type Finding,
  flag,
  INSTALL_DIR,
  list,
  optional,
  quote,
  type ReadFile,
  readData,
  type Static,
  shaped,
  type TObject,
  type TProperties,
  Type,
} from '@open-autonomy/core';

/** Where the provision file may be. The first that exists is read. */
export const PROVISION_PATHS = [`${INSTALL_DIR}/provision.json`, 'provision.json'];

export interface LabelSpec {
  name: string;
  color?: string | undefined;
  description?: string | undefined;
}

/** What a maintainer wants of the repository, beyond what the installation needs. */
export interface ProvisionFile {
  description?: string | undefined;
  private?: boolean | undefined;
  required_secrets: string[];
  variables: { name: string; value: string }[];
  labels: LabelSpec[];
  branch_protection?: { branch?: string; required_checks: string[] } | undefined;
  /** The repository's own workflows that a maintainer has judged safe to run on an agent's code. */
  accepted_workflows: string[];
  /** The types of rule that a maintainer knows the agents to meet or bypass. */
  accepted_rules: string[];
  /** The outside builders that a maintainer has kept off our branches, or judged safe. */
  accepted_builders: string[];
}

export const NO_PROVISION_FILE: ProvisionFile = {
  required_secrets: [],
  variables: [],
  labels: [],
  accepted_workflows: [],
  accepted_rules: [],
  accepted_builders: [],
};

/** A closed object that also allows `$schema` and `$comment`, since JSON has no comments. */
function record<P extends TProperties>(properties: P): TObject<P> {
  return { ...closed(properties), patternProperties: { '^\\$(comment|schema)$': {} } };
}

const NAME = shaped(
  '^\\s*(?![Gg][Ii][Tt][Hh][Uu][Bb]_)[A-Za-z_]\\w*\\s*$',
  'a name has letters, digits and `_`, and starts with neither a digit nor `GITHUB_`',
);
const WORDS = shaped('\\S', 'it must not be blank');
const COLOR = shaped('^\\s*#?[0-9A-Fa-f]{6}\\s*$', 'a colour is six hexadecimal digits, such as `fbca04`');
const VARIABLE = record({ name: NAME, value: either({ ...WORDS, maxLength: 48_000 }, Type.Integer(), flag) });
const LABEL = record({
  name: { ...WORDS, maxLength: 50 },
  ...optional({ color: COLOR, description: Type.String({ maxLength: 100 }) }),
});

// The limits on variables, secrets and labels are GitHub's.
const PROVISION = record(
  optional({
    schema: Type.Literal('open-autonomy.provision.v1'),
    description: Type.String({ maxLength: 350 }),
    private: flag,
    required_secrets: list(NAME, { maxItems: 100 }),
    variables: list(VARIABLE, { maxItems: 500 }),
    labels: list(LABEL, { maxItems: 1000 }),
    branch_protection: record({
      branch: Type.Optional(WORDS),
      required_checks: list(WORDS, { minItems: 1, maxItems: 100 }),
    }),
    accepted_workflows: list(WORDS, { maxItems: 1000 }),
    accepted_rules: list(WORDS, { maxItems: 100 }),
    accepted_builders: list(WORDS, { maxItems: 100 }),
  }),
);

/** Finds variables and labels that are listed twice, ignoring letter case as GitHub does. */
function repeatedNames(file: Static<typeof PROVISION>): Finding[] {
  return (['variables', 'labels'] as const).flatMap((key) => {
    const names = (file[key] ?? []).map(({ name }) => name.trim().toLowerCase());
    return (file[key] ?? []).flatMap(({ name }, at): Finding[] =>
      names.indexOf(names[at] ?? '') === at
        ? []
        : [
            {
              rule: 'invalid-value',
              message: `${quote(name)} is in ${quote(key)} twice`,
              hint: 'keep one of them',
              path: [key, at, 'name'],
            },
          ],
    );
  });
}

/** Throws a `DiagnosticError` with every fault and its position. */
export function readProvisionFile(file: string, content: Uint8Array | string): ProvisionFile {
  const written = readData(file, content, PROVISION, repeatedNames);
  const { required_secrets = [], variables = [], labels = [], accepted_workflows = [] } = written;
  const protection = written.branch_protection;
  const distinct = (names: string[]): string[] => [...new Set(names.map((name) => name.trim()))];
  return {
    description: written.description?.trim(),
    private: written.private,
    required_secrets: distinct(required_secrets.map((name) => name.toUpperCase())),
    variables: variables.map(({ name, value }) => ({ name: name.trim().toUpperCase(), value: String(value).trim() })),
    labels: labels.map(({ name, color, description }) => ({
      name: name.trim(),
      color: color?.trim().replace('#', '').toLowerCase(),
      description: description?.trim(),
    })),
    branch_protection: protection && {
      ...(protection.branch && { branch: protection.branch.trim() }),
      required_checks: distinct(protection.required_checks),
    },
    accepted_workflows: distinct(accepted_workflows),
    accepted_rules: distinct(written.accepted_rules ?? []),
    accepted_builders: distinct((written.accepted_builders ?? []).map((name) => name.toLowerCase())),
  };
}

export async function findProvisionFile(read: ReadFile): Promise<ProvisionFile> {
  for (const path of PROVISION_PATHS) {
    const content = await read(path);
    if (content !== undefined) return readProvisionFile(path, content);
  }
  return NO_PROVISION_FILE;
}
