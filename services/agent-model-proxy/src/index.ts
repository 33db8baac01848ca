export * from './admin-client.ts';
export { jsonLog, type Log, type LogEntry } from './log.ts';
export { Catalog } from './models/catalog.ts';
export { TICKET_PREFIX, TOKEN_PREFIX } from './secrets.ts';
export { type ProxyOptions, type RunningProxy, startProxy } from './server.ts';
export { DEFAULT_AUDIENCE, readSettings, type Settings } from './settings.ts';
