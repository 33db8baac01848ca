import { NotModelled } from '../../model/errors.ts';
import { downloadArtifact, uploadArtifact } from './artifacts.ts';
import { checkout } from './checkout.ts';
import type { StandIn } from './stand-in.ts';

function doesNothing(note: string): StandIn {
  return ({ machine }) => machine.log.write(`Simulated: ${note}`);
}

const STAND_INS: [RegExp, StandIn][] = [
  [/^actions\/checkout$/, checkout],
  [/^actions\/upload-artifact$/, uploadArtifact],
  [/^actions\/download-artifact$/, downloadArtifact],
  [/^actions\/cache(?:\/restore|\/save)?$|^swatinem\/rust-cache$/, doesNothing('the cache is always empty.')],
  [/^step-security\/harden-runner$/, doesNothing("the job's network is not restricted.")],
  [
    /^[^/]+\/setup-[^/]+$|^pnpm\/action-setup$|^dtolnay\/rust-toolchain$|^gradle\/actions\/setup-gradle$/,
    doesNothing("no toolchain is installed, and this machine's own are used."),
  ],
];

export function standInFor(uses: string): StandIn {
  const name = uses.replace(/@.*/, '').toLowerCase();
  const found = STAND_INS.find(([pattern]) => pattern.test(name));
  if (!found) throw new NotModelled(`the action ${uses}`);
  return found[1];
}
