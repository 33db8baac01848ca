// Compiling schemas and templates takes longer than the rest of a run, so scripts/precompile.ts replaces this
// module with their compiled code in every bundle. It exports each name of `SCHEMAS` and `TEMPLATES`.
import Handlebars from 'handlebars';
import { validatorFor } from './input/compile-schema.ts';
import type { Validator } from './input/schema-findings.ts';
import type { GeneratedList } from './install/generated-list.ts';
import { POLICY_SEED_TEMPLATE, README_TEMPLATE } from './install/templates.ts';
import type { Manifest } from './manifest.ts';
import { POLICY_SCHEMA } from './policy/schema.ts';
import { profileSchema } from './profile/schema.ts';
import { GENERATED_SCHEMA, MANIFEST_SCHEMA } from './stored-schemas.ts';

type Template = (context: object) => string;

export const SCHEMAS = {
  validateProfile: profileSchema(),
  validatePolicy: POLICY_SCHEMA,
  validateManifest: MANIFEST_SCHEMA,
  validateGenerated: GENERATED_SCHEMA,
};
export const TEMPLATES = { renderPolicySeed: POLICY_SEED_TEMPLATE, renderReadme: README_TEMPLATE };
export const TEMPLATE_OPTIONS = { noEscape: true, knownHelpersOnly: true };

export const validateProfile: Validator = validatorFor(SCHEMAS.validateProfile);
export const validatePolicy: Validator = validatorFor(SCHEMAS.validatePolicy);
export const validateManifest: Validator<Manifest> = validatorFor(SCHEMAS.validateManifest);
export const validateGenerated: Validator<GeneratedList> = validatorFor(SCHEMAS.validateGenerated);
export const renderPolicySeed: Template = Handlebars.compile(TEMPLATES.renderPolicySeed, { ...TEMPLATE_OPTIONS });
export const renderReadme: Template = Handlebars.compile(TEMPLATES.renderReadme, { ...TEMPLATE_OPTIONS });
