import { type Finding, INSTALL_DIR, quote, type ReadFile, readData } from '@open-autonomy/core';
import { validatorFor } from '@open-autonomy/core/schema';

/** The first that exists is read. */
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
}

export const NO_PROVISION_FILE: ProvisionFile = {
  required_secrets: [],
  variables: [],
  labels: [],
  accepted_workflows: [],
};

type Written = Partial<Omit<ProvisionFile, 'variables'>> & {
  variables?: { name: string; value: string | number | boolean }[];
};

const record = (properties: object, required: string[] = []): object => ({
  type: 'object',
  additionalProperties: false,
  patternProperties: { '^\\$(comment|schema)$': {} },
  properties,
  required,
});
const list = (items: object, maxItems: number): object => ({ type: 'array', items, maxItems });
const text = (pattern: string, description: string): object => ({ type: 'string', pattern, description });

const NAME = text(
  '^\\s*(?![Gg][Ii][Tt][Hh][Uu][Bb]_)[A-Za-z_]\\w*\\s*$',
  'a name has letters, digits and `_`, and starts with neither a digit nor `GITHUB_`',
);
const WORDS = text('\\S', 'it must not be blank');

// The limits on variables, secrets and labels are GitHub's.
const validate = validatorFor<Written>(
  record({
    schema: { const: 'open-autonomy.provision.v1' },
    description: { type: 'string', maxLength: 350 },
    private: { type: 'boolean' },
    required_secrets: list(NAME, 100),
    variables: list(
      record({ name: NAME, value: { ...WORDS, type: ['string', 'integer', 'boolean'], maxLength: 48_000 } }, [
        'name',
        'value',
      ]),
      500,
    ),
    labels: list(
      record(
        {
          name: { ...WORDS, maxLength: 50 },
          color: text('^\\s*#?[0-9A-Fa-f]{6}\\s*$', 'a colour is six hexadecimal digits, such as `fbca04`'),
          description: { type: 'string', maxLength: 100 },
        },
        ['name'],
      ),
      1000,
    ),
    branch_protection: record({ branch: WORDS, required_checks: { ...list(WORDS, 100), minItems: 1 } }, [
      'required_checks',
    ]),
    accepted_workflows: list(WORDS, 1000),
  }),
);

/** GitHub ignores the letter case of both kinds of name. */
function repeatedNames(file: Written): Finding[] {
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
  const written = readData(file, content, validate, repeatedNames);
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
  };
}

export async function findProvisionFile(read: ReadFile): Promise<ProvisionFile> {
  for (const path of PROVISION_PATHS) {
    const content = await read(path);
    if (content !== undefined) return readProvisionFile(path, content);
  }
  return NO_PROVISION_FILE;
}
