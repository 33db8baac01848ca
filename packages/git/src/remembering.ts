import { type Git, type GitOutput, OBJECT_ID } from './git.ts';

const QUESTIONS = ['merge-base', 'diff-tree', 'ls-tree'];
/**
 * How many of git's answers are kept. One job asks for fewer, and a process that lives for weeks must not keep them
 * all.
 */
const MOST_KEPT = 16;

/**
 * Whether a command's answer depends on object ids alone. A patch does not, since the attributes of a working tree
 * affect it.
 */
function hasFixedAnswer([command = '', ...rest]: string[]): boolean {
  const names = rest.filter((argument) => !argument.startsWith('-'));
  return (
    QUESTIONS.includes(command) &&
    !rest.includes('--patch') &&
    names.length > 0 &&
    names.every((name) => OBJECT_ID.test(name))
  );
}

/** Asks git only once about objects that are named by their ids, since those never change. */
export function remembering(git: Git): Git {
  const answers = new Map<string, GitOutput>();
  return async (args, options) => {
    if (!hasFixedAnswer(args) || options?.input !== undefined || options?.maxBytes !== undefined)
      return git(args, options);
    const key = args.join(' ');
    const answer = answers.get(key) ?? (await git(args, options));
    if (answer.code === 0) answers.set(key, answer);
    for (const old of [...answers.keys()].slice(0, -MOST_KEPT)) answers.delete(old);
    return answer;
  };
}
