/** The key pair with which clients seal a secret. */
import type Sodium from 'libsodium-wrappers';

export const SECRETS_KEY_ID = '1';

let loading: Promise<{ sodium: typeof Sodium; publicKey: Uint8Array; privateKey: Uint8Array }> | undefined;

function loadKeys(): NonNullable<typeof loading> {
  loading ??= import('libsodium-wrappers').then(async ({ default: sodium }) => {
    await sodium.ready;
    return { sodium, ...sodium.crypto_box_keypair() };
  });
  return loading;
}

export async function readPublicKey(): Promise<string> {
  return Buffer.from((await loadKeys()).publicKey).toString('base64');
}

/** Undefined for what was not sealed with our key. */
export async function unseal(base64: string): Promise<string | undefined> {
  const { sodium, publicKey, privateKey } = await loadKeys();
  try {
    return Buffer.from(sodium.crypto_box_seal_open(Buffer.from(base64, 'base64'), publicKey, privateKey)).toString();
  } catch {
    return undefined;
  }
}
