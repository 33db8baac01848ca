/** Validators by the name of their schema. The build fills this, from the schemas that `scripts/validators.ts` lists. */
export const PRECOMPILED: Readonly<Record<string, (data: unknown) => boolean>> = {};
