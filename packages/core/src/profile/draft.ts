import type { KeyPath } from '../diagnostics/diagnostic.ts';
import type { Draft } from '../input/data.ts';
import type { WrittenAgent, WrittenProfile, WrittenTrigger } from './schema.ts';

export interface DraftAgent extends Draft<WrittenAgent> {
  name: string;
  path: KeyPath;
}

/** What the rules see: the parts of `ir.yml` that have the right shape. */
export interface DraftProfile {
  written: Draft<WrittenProfile>;
  agents: DraftAgent[];
  byName: ReadonlyMap<string, DraftAgent>;
  /** Whether a fault was already reported at or below `path`, so that what follows from it is not. */
  isFaulty(path: KeyPath): boolean;
}

export function listTriggers(agent: DraftAgent): { trigger: Draft<WrittenTrigger>; path: KeyPath }[] {
  return (agent.triggers ?? []).flatMap((trigger, index) => ({ trigger, path: [...agent.path, 'triggers', index] }));
}

export function splitCapability(text: string): { name: string; scope?: string } {
  const at = text.indexOf('@');
  return at < 0 ? { name: text } : { name: text.slice(0, at), scope: text.slice(at + 1) };
}

export function claims(agent: DraftAgent, capability: string): boolean {
  return (agent.capabilities ?? []).some((text) => splitCapability(text).name === capability);
}

export function isScript(behavior: string): boolean {
  return /\.(ts|mjs|js)$/.test(behavior);
}

/** `./docs/` and `docs` are one path. */
export function tidyPath(path: string): string {
  return path.replace(/^(\.\/)+/, '').replace(/(?<=.)\/$/, '');
}
