import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { jsonLog, readSettings, startProxy } from '@open-autonomy/agent-model-proxy';
import { untilInterrupted } from '../terminal/signals.ts';

export async function serve({ host, port }: { host?: string; port?: string }): Promise<void> {
  const settings = readSettings({ ...process.env, ...(host && { HOST: host }), ...(port && { PORT: port }) });
  // On a machine with much memory, V8 would let garbage grow to four times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=100');
  // If the log's reader goes away, calls under way must still be booked exactly.
  process.stdout.on('error', () => undefined);
  const log = jsonLog((text) => process.stdout.write(text));
  await untilInterrupted(async (interrupted) => {
    const proxy = await startProxy(settings, { log });
    if (settings.providers.length === 0) {
      log({ level: 'warn', event: 'no_provider', fix: 'Set ANTHROPIC_API_KEY, OPENAI_API_KEY or OPENROUTER_API_KEY.' });
    }
    if (settings.oidc.trust.length === 0) {
      log({ level: 'warn', event: 'nobody_trusted', fix: 'Set MODEL_PROXY_TRUST, or no workflow gets a budget.' });
    }
    if (!interrupted.aborted) await once(interrupted, 'abort');
    await proxy.close();
  });
}
