export { AdminClient, ProxyError } from './admin-client.ts';
export type { AccountView, RunView, TransferResult } from './api.ts';
export { jsonLog } from './log.ts';
export { Catalog } from './models/catalog.ts';
export { addPolicyModel, explainObjection } from './models/policy-model.ts';
export { TICKET_PREFIX, TOKEN_PREFIX } from './secrets.ts';
export { type RunningProxy, startProxy } from './server.ts';
export { readSettings, type Settings } from './settings.ts';
