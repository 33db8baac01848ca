import { GENERATED_LIST } from '../install/generated-list.ts';
import { MANIFEST } from '../manifest.ts';
import { POLICY_SCHEMA } from '../policy/schema.ts';
import { PROFILE_SCHEMA } from '../profile/schema.ts';
import type { TSchema } from './parts.ts';
/** The schemas whose validators are made at build time. */
export const CORE_SCHEMAS: TSchema[] = [PROFILE_SCHEMA, POLICY_SCHEMA, MANIFEST, GENERATED_LIST];
