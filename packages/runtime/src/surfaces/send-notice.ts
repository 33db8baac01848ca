import type { SurfaceName } from '@open-autonomy/core';
import { oneLine, redact } from '@open-autonomy/gates';
import { type Notice, SURFACE_REQUESTS } from './messages.ts';

export interface Delivery {
  surface: SurfaceName;
  delivered: boolean;
  /** Fit for a public record: it holds no secret, and nothing that the other side said. */
  detail: string;
}

type Environment = Record<string, string | undefined>;

const TIMEOUT_MS = 10_000;

async function deliver(surface: SurfaceName, env: Environment, notice: Notice): Promise<Omit<Delivery, 'surface'>> {
  const { settings, request } = SURFACE_REQUESTS[surface];
  const values = settings.map((name) => env[name]?.trim() ?? '');
  const missing = settings.filter((_, at) => !values[at]);
  if (missing.length > 0) return { delivered: false, detail: `Set the secret ${missing.join(' and ')}.` };

  const { url, body } = request(notice, values, env);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    return { delivered: false, detail: `${settings[0]} does not give an http(s) address.` };
  }
  try {
    // Sent once, since a second try could show people the notice twice. It is on the issue in any case.
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    const hint = response.ok || response.status >= 429 ? '' : ` Check ${settings.join(' and ')}.`;
    return { delivered: response.ok, detail: `It answered ${response.status}.${hint}` };
  } catch (error) {
    // The error's message would name the address, which is the secret.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return { delivered: false, detail: `It could not be reached (${cause?.code ?? name}).` };
  }
}

/** Never throws: a failed delivery is an outcome, and changes no decision. */
export function sendNotice(surfaces: readonly SurfaceName[], env: Environment, notice: Notice): Promise<Delivery[]> {
  const safe = { ...notice, title: oneLine(redact(notice.title), 150), text: redact(notice.text) };
  return Promise.all(
    [...new Set(surfaces)].map(async (surface) => ({ surface, ...(await deliver(surface, env, safe)) })),
  );
}

/** The names of the secrets that these surfaces need. */
export function surfaceSecrets(surfaces: readonly SurfaceName[]): string[] {
  return surfaces.flatMap((surface) => SURFACE_REQUESTS[surface].settings);
}
