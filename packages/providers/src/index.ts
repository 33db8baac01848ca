export { checkIdentifier, listIdentifiers, tidyIdentifier } from './identifiers.ts';
export {
  COMPATIBLE,
  FEDERATED,
  findKind,
  findProvider,
  isCloud,
  nameKey,
  PROVIDERS,
  type ProviderName,
} from './list.ts';
export {
  type Credential,
  type Federation,
  type HttpCall,
  type Identifier,
  type ProviderKind,
  type Trusted,
  type Values,
  WIRE_NAMES,
  type WireName,
} from './provider.ts';
