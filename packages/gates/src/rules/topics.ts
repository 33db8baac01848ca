import type { Policy } from '@open-autonomy/core';

function words(text: string): string {
  const split = text.toLowerCase().split(/[^\p{L}\p{N}]+/u);
  // "auth" is the usual name of a topic whose words share a stem with "author".
  const stem = (word: string): string =>
    word.replace(/^o?auth(?:entica\w+|ori[sz]\w+|[nz2])?$/, 'auth').replace(/s$/, '');
  return ` ${split.filter(Boolean).map(stem).join(' ')} `;
}

/** The policy's topics that any of the texts names, as whole words, singular or plural. */
export function topicsIn(policy: Policy, texts: readonly string[]): string[] {
  const haystacks = texts.map(words);
  return policy.risk.human_required_topics.filter((topic) => haystacks.some((text) => text.includes(words(topic))));
}
