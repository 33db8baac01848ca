export type { Notice } from './messages.ts';
export { type Delivery, sendNotice, surfaceSecrets } from './send-notice.ts';
