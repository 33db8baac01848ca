export { Consents } from './consents.ts';
export { Hub } from './hub.ts';
export type { Answer, Operations, ProposedChange, Question, Waiting } from './operations.ts';
export { PALETTE } from './palette.ts';
export { describeAside, describeCall, describeCost, explainRefusal, MAX_MESSAGE_CHARS, respond } from './respond.ts';
export { readExchanges } from './sessions.ts';
