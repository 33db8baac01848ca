import { NotModelled } from '../../model/errors.ts';
import type { Machine } from '../machine.ts';

export interface Invocation {
  machine: Machine;
  /** By lower-case name. */
  inputs: Record<string, string>;
  outputs: Record<string, string>;
}

/** Does what a published action does, without downloading it. It throws to fail the step. */
export type StandIn = (invocation: Invocation) => void | Promise<void>;

export function flag(value: string | undefined, usual: boolean = false): boolean {
  return value ? value.toLowerCase() === 'true' : usual;
}

export function lines(value: string = ''): string[] {
  return value
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

export function refuseOtherInputs(action: string, inputs: Invocation['inputs'], modelled: string): void {
  const other = Object.keys(inputs).find(
    (name) => !modelled.split(' ').includes(name) && !['', 'false'].includes(inputs[name] ?? ''),
  );
  if (other) throw new NotModelled(`the input "${other}" of ${action}`);
}
