/** Keeps the start and the end of a long text. Redact first: half a secret is no longer recognised. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const half = Math.floor(limit / 2);
  // Providers refuse a request that holds half a surrogate pair.
  const start = text.slice(0, half).replace(/[\ud800-\udbff]$/, '');
  const end = text.slice(text.length - half).replace(/^[\udc00-\udfff]/, '');
  return `${start}\n[${text.length - start.length - end.length} characters left out]\n${end}`;
}
