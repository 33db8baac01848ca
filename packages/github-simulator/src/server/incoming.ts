import type { Caller } from '../model/access.ts';

export interface Incoming {
  method: string;
  url: URL;
  headers: Record<string, string | undefined>;
  token: string | undefined;
  by: Caller | undefined;
  content: Buffer;
}
