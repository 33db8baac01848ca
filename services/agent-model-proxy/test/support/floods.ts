export const CAP = 500_000;
const PDF_BY_URL = { type: 'document', source: { type: 'url', url: 'https://example.com/long.pdf' } };

/** Calls that, 200 at once, would cost many times a 50-cent cap. `passes` says whether any should be sent on. */
export const FLOODS = [
  { name: 'plain messages', wire: 'messages', body: { max_tokens: 1000 }, passes: true },
  { name: 'streamed messages', wire: 'messages', body: { max_tokens: 1000, stream: true }, passes: true },
  { name: 'chat with n: 16', wire: 'chat', body: { max_tokens: 300, n: 16 }, passes: true },
  { name: 'responses with no output cap', wire: 'responses', body: { stream: true }, passes: true },
  { name: 'previous_response_id', wire: 'responses', body: { previous_response_id: 'resp_0' }, passes: false },
  {
    name: 'a PDF by URL',
    wire: 'messages',
    body: { messages: [{ role: 'user', content: [PDF_BY_URL] }] },
    passes: false,
  },
];

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
export const statusesOf = (replies) => [...new Set(replies.map(({ status }) => status))].sort();
