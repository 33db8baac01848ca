import { nearest } from '../diagnostics/suggest.ts';
import { UserError } from '../user-error.ts';

/** `MAX_DAILY_USD` and `MAX_DAILY_CENTS` are each one word off `MAX_DAILY_USD_CENTS`. */
function isOneWordOff(name: string, setting: string): boolean {
  const [typed, meant] = [name.toUpperCase().split('_'), setting.split('_')];
  const shared = typed.filter((word) => meant.includes(word)).length;
  return typed[0] === meant[0] && shared >= 2 && Math.max(typed.length, meant.length) - shared <= 1;
}

/** A limit that is misspelt would be no limit, so a variable that looks like one of `limits` and is not read is refused. */
export function refuseLookAlikes(unread: readonly string[], limits: readonly string[], prefix = ''): void {
  const endings = limits.map((limit) => limit.slice(prefix.length));
  for (const name of unread.filter((one) => one.toUpperCase().startsWith(prefix))) {
    const ending = name.slice(prefix.length);
    const meant = nearest(ending, endings) ?? endings.find((limit) => isOneWordOff(ending, limit));
    if (meant)
      throw new UserError(
        `Nothing reads the variable ${name}. Did you mean ${prefix}${meant}? Rename it, or unset it.`,
      );
  }
}
