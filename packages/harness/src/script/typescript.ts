import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { scratchFile } from '../file-contract.ts';
import { messageOf, type Run } from '../run.ts';

// This runs in the script's process, which cannot import from our bundle. So it asks us to remove the types.
const HOOKS = String.raw`
import { readFile } from 'node:fs/promises';
import { isMainThread } from 'node:worker_threads';
import { register } from 'node:module';
if (isMainThread) register(import.meta.url);

export const resolve = (specifier, context, next) =>
  next(specifier, context).catch((error) => {
    if (!specifier.startsWith('.')) throw error;
    return next(specifier.replace(/(\.js)?$/, '.ts'), context).catch(() => Promise.reject(error));
  });

export async function load(url, context, next) {
  if (!url.startsWith('file:') || !/\.m?ts$/i.test(new URL(url).pathname)) return next(url, context);
  const port = new URL(import.meta.url).searchParams.get('port');
  const reply = await fetch('http://127.0.0.1:' + port, { method: 'POST', body: await readFile(new URL(url)) });
  if (!reply.ok) throw new SyntaxError(url + ': ' + (await reply.text()));
  return { format: 'module', source: await reply.text(), shortCircuit: true };
}
`;

export interface TypeScriptLoader {
  nodeArgs: string[];
  close(): void;
}

/** Lets a script and its imports be TypeScript, in the same way on Node 20, which cannot run it, and later ones. */
export async function startTypeScriptLoader(run: Run): Promise<TypeScriptLoader> {
  const { transform } = await import('sucrase');
  const hooks = await scratchFile(run, 'typescript-hooks.mjs', HOOKS);
  const server = createServer(async (request, response) => {
    try {
      response.end(transform(await text(request), { transforms: ['typescript'], disableESTransforms: true }).code);
    } catch (error) {
      response.writeHead(400).end(messageOf(error));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    nodeArgs: ['--import', `${pathToFileURL(hooks)}?port=${port}`],
    close: () => server.close().closeAllConnections(),
  };
}
