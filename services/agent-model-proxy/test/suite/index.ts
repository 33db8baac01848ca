import { describe } from 'vitest';
import { accounts } from './accounts.ts';
import { caps } from './caps.ts';
import { crash } from './crash.ts';
import { identity } from './identity.ts';
import { ledgerModel } from './ledger-model.ts';
import { sponsors } from './sponsors.ts';
import { storage } from './storage.ts';

/** Everything that depends on the ledger. It runs on each store. */
export function storeSuite(newDatabase) {
  for (const part of [caps, identity, accounts, sponsors, storage, crash, ledgerModel]) {
    describe(part.name, () => part(newDatabase));
  }
}
