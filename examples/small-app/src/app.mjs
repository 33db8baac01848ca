import { mayEnter } from './access.mjs';

/** Gives a function from a request to `[status, body]`. */
export function createApp(key) {
  const notes = [];
  return ({ method, url, authorization, body }) => {
    if (!mayEnter(authorization, key)) return [401, { error: 'Send the key as a bearer token.' }];
    if (url !== '/notes') return [404, { error: 'There is no such page.' }];
    if (method === 'GET') return [200, notes];
    if (method !== 'POST') return [405, { error: 'Use GET or POST.' }];
    if (!body.trim()) return [400, { error: 'A note needs some text.' }];
    notes.push(body);
    return [201, { count: notes.length }];
  };
}
