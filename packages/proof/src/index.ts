export { prepareProof } from './prove.ts';
