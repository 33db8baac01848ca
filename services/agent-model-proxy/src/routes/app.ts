import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { refusalFor } from '../forward/refusal-for.ts';
import type { Parts } from '../parts.ts';
import { Refusal } from '../refusal.ts';
import { adminRoutes, presents } from './admin.ts';
import { sponsorRoutes } from './sponsors.ts';
import { storefrontRoutes } from './storefront.ts';
import { workflowRoutes } from './workflows.ts';

const MAX_BODY_BYTES = 256 * 1024;

/** Every route but the model calls. */
export function createApp(parts: Parts): Hono {
  const { settings, store, metrics } = parts;
  const app = new Hono();
  app.use(
    bodyLimit({
      maxSize: MAX_BODY_BYTES,
      onError: () => {
        throw new Refusal(413, 'request_too_large', `This route takes at most ${MAX_BODY_BYTES} bytes.`);
      },
    }),
  );

  app.get('/healthz', async (context) => {
    await store.get('SELECT 1');
    return context.json({ ok: true });
  });
  app.get('/metrics', async (context) => {
    if (!presents(context, settings.metricsToken) && !presents(context, settings.adminToken)) {
      throw new Refusal(
        401,
        'metrics_token_invalid',
        'Send MODEL_PROXY_METRICS_TOKEN or the admin token as Authorization: Bearer.',
      );
    }
    return context.body(await metrics.registry.metrics(), 200, { 'content-type': metrics.registry.contentType });
  });
  app.route('/v1', workflowRoutes(parts));
  app.route('/admin', adminRoutes(parts));
  app.route('/webhooks', sponsorRoutes(parts));
  app.route('/', storefrontRoutes(parts));

  app.notFound((context) =>
    context.json(
      { error: { code: 'not_found', message: 'The model proxy has no such route. See docs/contributing/proxy.md.' } },
      404,
    ),
  );
  app.onError((error, context) => {
    // The pattern is logged and not the path, into which a caller may have pasted anything.
    const { status, code, message } = refusalFor(parts, context.req.routePath, error);
    return context.json({ error: { code, message } }, status);
  });
  return app;
}
