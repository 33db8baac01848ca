import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type GitOptions, runGit, tryGit } from './command.ts';
import { type Commit, isValidRef, parseCommit, parseTree } from './formats.ts';
import { ObjectReader } from './objects.ts';

export interface TreeEntry {
  mode: string;
  type: string;
  sha: string;
  size: number;
  path: string;
}

/** No `after` deletes the ref. */
export interface RefChange {
  ref: string;
  after: string | undefined;
}

const CONFIG = `[core]
\trepositoryformatversion = 0
\tbare = true
\tfsync = none
[gc]
\tauto = 0
[pack]
\tthreads = 1
\tcompression = 1
[uploadpack]
\tallowFilter = true
\tallowAnySHA1InWant = true
`;

/** A bare repository. Starting git costs more than anything else here, so answers about fixed objects are kept. */
export class GitStore {
  readonly dir: string;
  /** Every ref, by its full name. Only `setRefs` changes them. */
  readonly refs = new Map<string, string>();
  readonly objects: ObjectReader;
  readonly #answers = new Map<string, Promise<Buffer | undefined>>();

  /** A fork shares its parent's objects, as on GitHub. */
  constructor(dir: string, parent?: GitStore) {
    this.dir = dir;
    this.objects = new ObjectReader(dir);
    mkdirSync(join(dir, 'refs'), { recursive: true });
    if (parent) symlinkSync(join(parent.dir, 'objects'), join(dir, 'objects'));
    else mkdirSync(join(dir, 'objects', 'pack'), { recursive: true });
    writeFileSync(join(dir, 'config'), CONFIG);
    this.setHead('main');
  }

  setHead(branch: string): void {
    writeFileSync(join(this.dir, 'HEAD'), `ref: refs/heads/${branch}\n`);
  }

  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await runGit(this.dir, args, options)).toString().trimEnd();
  }

  /** For questions that name objects by id only. Undefined when git says no; that is not kept, as objects arrive. */
  ask(args: string[]): Promise<Buffer | undefined> {
    const key = args.join('\0');
    const answer =
      this.#answers.get(key) ??
      tryGit(this.dir, args).then(({ code, stdout }) => {
        if (code === 0) return stdout;
        this.#answers.delete(key);
        return undefined;
      });
    this.#answers.set(key, answer);
    return answer;
  }

  async read(args: string[]): Promise<string> {
    return ((await this.ask(args)) ?? (await runGit(this.dir, args))).toString();
  }

  /** Why git could not store a ref of this name. */
  refFault(ref: string): string | undefined {
    if (!isValidRef(ref)) return `${ref} is not a valid ref name.`;
    const clash = [...this.refs.keys()].find((old) => old.startsWith(`${ref}/`) || ref.startsWith(`${old}/`));
    return clash && `cannot lock ref '${ref}': '${clash}' exists; cannot create '${ref}'`;
  }

  /** Refs are never packed here, so each is one file, which is replaced in one step. */
  setRefs(changes: RefChange[]): void {
    for (const { ref, after } of changes) {
      const fault = this.refFault(ref);
      if (fault) throw new Error(fault);
      const [path, draft] = [join(this.dir, ref), join(this.dir, 'ref.draft')];
      // A deleted ref may have left an empty folder of this name.
      if (!after || !this.refs.has(ref)) rmSync(path, { recursive: true, force: true });
      if (!after) {
        this.refs.delete(ref);
        continue;
      }
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(draft, `${after}\n`);
      renameSync(draft, path);
      this.refs.set(ref, after);
    }
  }

  /** The commit that a ref's name or a whole or shortened id stands for. */
  async resolve(name: string): Promise<string | undefined> {
    const branch = this.refs.get(`refs/heads/${name}`);
    if (branch) return branch;
    const target = this.refs.get(name) ?? this.refs.get(`refs/${name}`) ?? this.refs.get(`refs/tags/${name}`) ?? name;
    return /^[0-9a-f]{7,40}$/i.test(target) ? (await this.commit(target))?.sha : undefined;
  }

  async commit(sha: string): Promise<Commit | undefined> {
    if (!/^[0-9a-f]{7,40}$/i.test(sha)) return undefined;
    const object = await this.objects.read(`${sha}^{commit}`);
    return object && parseCommit(object.sha, object.content.toString());
  }

  /** Those that `head` has and `base` lacks, oldest first. */
  async commits(base: string | undefined, head: string): Promise<Commit[]> {
    const ids = (await this.read(['rev-list', '--reverse', base ? `${base}..${head}` : head, '--'])).split('\n');
    return (await Promise.all(ids.map((sha) => this.commit(sha)))).filter((commit) => commit !== undefined);
  }

  async mergeBase(one: string, other: string): Promise<string | undefined> {
    return (await this.ask(['merge-base', one, other]))?.toString().trim();
  }

  async isAncestor(older: string, newer: string): Promise<boolean> {
    return older === newer || (await this.mergeBase(older, newer)) === older;
  }

  /** Every file and folder, or with `folder` only its own entries. */
  async entries(sha: string, folder?: string): Promise<TreeEntry[]> {
    const args = folder === undefined ? ['-r', '-t', sha] : [sha, '--', folder ? `${folder}/` : '.'];
    const lines = (await this.read(['--literal-pathspecs', 'ls-tree', '-z', '-l', ...args])).split('\0');
    return lines.filter(Boolean).map((line) => {
      const tab = line.indexOf('\t');
      const [mode = '', type = '', id = '', size] = line.slice(0, tab).split(/ +/);
      return { mode, type, sha: id, size: Number(size) || 0, path: line.slice(tab + 1) };
    });
  }

  /** The id of each file directly in a folder, by its path. */
  async filesIn(sha: string | undefined, folder: string): Promise<Map<string, string>> {
    const tree = sha ? await this.objects.read(`${sha}:${folder}`) : undefined;
    const files = tree?.type === 'tree' ? parseTree(tree.content).filter(({ mode }) => mode !== '40000') : [];
    return new Map(files.map((file) => [`${folder}/${file.name}`, file.sha]));
  }

  /** `<blob id>` or `<commit id>:<path>`. */
  async blob(name: string): Promise<Buffer | undefined> {
    const object = await this.objects.read(name);
    return object?.type === 'blob' ? object.content : undefined;
  }

  /** Undefined when the two conflict. */
  async mergedTree(base: string, head: string): Promise<string | undefined> {
    if (await this.isAncestor(base, head)) return (await this.commit(head))?.tree;
    const { code, stdout, stderr } = await tryGit(this.dir, ['merge-tree', '--write-tree', base, head]);
    if (code > 1) throw new Error(`git merge-tree failed (it needs git 2.38 or later): ${stderr.trim()}`);
    return code === 0 ? stdout.toString().trim() : undefined;
  }

  commitTree(commit: Omit<Commit, 'sha'>): Promise<string> {
    const { author, committer } = commit;
    return this.text(['commit-tree', commit.tree, ...commit.parents.flatMap((parent) => ['-p', parent])], {
      input: `${commit.message.trimEnd()}\n`,
      env: {
        GIT_AUTHOR_NAME: author.name,
        GIT_AUTHOR_EMAIL: author.email,
        GIT_AUTHOR_DATE: author.date,
        GIT_COMMITTER_NAME: committer.name,
        GIT_COMMITTER_EMAIL: committer.email,
        GIT_COMMITTER_DATE: committer.date,
      },
    });
  }
}
