export interface Signature {
  name: string;
  email: string;
  date: string;
}

export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

/** What `git check-ref-format` refuses. */
const BAD_REF = /[\0- \x7f~^:?*[\\]|\.\.|@\{|\/[./]|\.lock(?:\/|$)|[./]$/;

export function isValidRef(ref: string): boolean {
  return ref.startsWith('refs/') && !BAD_REF.test(ref);
}

export function parseCommit(sha: string, text: string): Commit {
  const [head = '', ...body] = text.split('\n\n');
  const values = (key: string): string[] =>
    head.split('\n').flatMap((line) => (line.startsWith(`${key} `) ? line.slice(key.length + 1) : []));
  const signature = (key: string): Signature => {
    const [, name = '', email = '', seconds = 0] = /^(.*?) ?<(.*)> (\d+)/.exec(values(key)[0] ?? '') ?? [];
    return { name, email, date: new Date(Number(seconds) * 1000).toISOString().replace('.000', '') };
  };
  return {
    sha,
    tree: values('tree')[0] ?? '',
    parents: values('parent'),
    author: signature('author'),
    committer: signature('committer'),
    message: body.join('\n\n').trimEnd(),
  };
}

/** Each entry of a tree object is `<mode> <name>`, a zero byte, and 20 bytes of id. */
export function parseTree(content: Buffer): { mode: string; name: string; sha: string }[] {
  const entries = [];
  for (let at = 0; at < content.length; ) {
    const [space, end] = [content.indexOf(' ', at), content.indexOf(0, at)];
    const [mode, name] = [content.toString('utf8', at, space), content.toString('utf8', space + 1, end)];
    at = end + 21;
    entries.push({ mode, name, sha: content.toString('hex', end + 1, at) });
  }
  return entries;
}
