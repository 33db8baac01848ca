import { validatorFor } from './input/compile-schema.ts';
import type { Validator } from './input/schema-findings.ts';
import type { Manifest } from './manifest.ts';
import { POLICY_SCHEMA } from './policy/schema.ts';
import { MANIFEST_SCHEMA } from './stored-schemas.ts';

export const validatePolicy: Validator = validatorFor(POLICY_SCHEMA);
export const validateManifest: Validator<Manifest> = validatorFor(MANIFEST_SCHEMA);
