import type { Policy } from '@open-autonomy/core';

/** The words of a text, in lower case and in the singular. `AuthService` and `auth_service` give the same words. */
function wordsIn(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ').toLowerCase();
  // Shorten words such as "authentication" to "auth", the topic's usual name, and leave "author" alone.
  const singular = (word: string): string =>
    word.replace(/^o?auth(?:entica\w+|ori[sz]\w+|[nz]|\d+)?$/, 'auth').replace(/s$/, '');
  return (spaced.match(/[\p{L}\p{N}]+/gu) ?? []).map(singular);
}

/** Cuts a word's ending, so that `deploy` and `deployment` agree, as do `migrate` and `migration`. */
function stem(word: string): string {
  return word.replace(/^auth(?!or).*/, 'auth').replace(/(?<=.{4})(?:ment|ing|ion|e[dr]?)$/, '');
}

function reservedTopics({ risk }: Policy): string[] {
  const exempt = risk.exempt_topics.map((topic) => wordsIn(topic).join(' '));
  return risk.human_required_topics.filter((topic) => !exempt.includes(wordsIn(topic).join(' ')));
}

/** The policy's topics that any of the texts names, as whole words. */
export function topicsIn(policy: Policy, texts: readonly string[]): string[] {
  const phrase = (text: string): string => ` ${wordsIn(text).join(' ')} `;
  const topics = reservedTopics(policy);
  if (topics.length === 0) return [];
  // A text can be megabytes of data, so only the lines that hold a topic's letters are split into words.
  const words = topics.flatMap((topic) => wordsIn(topic.toLowerCase())).join('|');
  const lines = texts.map((text) => text.match(new RegExp(`^.*(?:${words}).*`, 'gimu'))?.join('\n') ?? '');
  // A name such as `GitHub` is one word too.
  const haystacks = lines.flatMap((text) => [phrase(text), phrase(text.toLowerCase())]);
  return topics.filter((topic) => haystacks.some((text) => text.includes(phrase(topic.toLowerCase()))));
}

/**
 * The policy's topics that these paths concern. A path is terse, so a topic's last word in any form is enough:
 * `db/migrations` concerns `data migration`.
 */
export function topicsInPaths(policy: Policy, paths: readonly string[]): string[] {
  const stems = new Set(paths.flatMap((path) => [...wordsIn(path), ...wordsIn(path.toLowerCase())]).map(stem));
  return reservedTopics(policy).filter((topic) => stems.has(stem(wordsIn(topic.toLowerCase()).at(-1) ?? '')));
}
