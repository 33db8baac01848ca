import { tryGit } from '../git/command.ts';
import type { RefChange } from '../git/store.ts';
import type { Act } from '../hosting/items.ts';
import { findRefusal, moveRefs, NO_COMMIT } from '../hosting/refs.ts';
import type { Repository } from '../model/repository.ts';
import { write } from '../rest/router.ts';
import { packets, readPackets } from './packets.ts';

interface Command extends RefChange {
  before: string;
}

const ABILITIES = 'report-status delete-refs atomic ofs-delta object-format=sha1';

export function advertiseForPush({ git }: Repository): string {
  const refs = [...git.refs].filter(([ref]) => !ref.startsWith('refs/pull/')).map(([ref, sha]) => `${sha} ${ref}`);
  const [first = `${NO_COMMIT} capabilities^{}`, ...others] = refs;
  return (
    packets('# service=git-receive-pack\n') + packets(`${first}\0${ABILITIES}\n`, ...others.map((ref) => `${ref}\n`))
  );
}

async function objection(act: Act, command: Command): Promise<string | undefined> {
  const { ref, before, after } = command;
  const now = act.repository.git.refs.get(ref) ?? NO_COMMIT;
  if (now !== before) {
    return `cannot lock ref '${ref}': ${before === NO_COMMIT ? 'reference already exists' : `is at ${now} but expected ${before}`}`;
  }
  if (after && !(await act.repository.git.commit(after))) return 'missing necessary objects';
  return findRefusal(act, command);
}

/** Git stores the objects. The refs are moved here, so that a push meets the same rules as the API. */
export async function receivePush(act: Act, content: Buffer): Promise<string> {
  const { lines, rest: pack } = readPackets(content);
  const orders = lines.filter((line) => !line.startsWith('shallow '));
  // Git probes with an empty request before it sends a large one.
  if (orders.length === 0) return '';
  const commands = orders.map((line): Command => {
    const [before = '', after, ref = ''] = line.split(/[ \0]/);
    return { ref, before, after: after === NO_COMMIT ? undefined : after };
  });
  const unpacked =
    pack.length > 0 && (await tryGit(act.repository.git.dir, ['unpack-objects', '-q', '--strict'], { input: pack }));
  if (unpacked && unpacked.code !== 0) {
    return packets(`unpack ${unpacked.stderr.split('\n')[0]}\n`, ...commands.map(({ ref }) => `ng ${ref} failed\n`));
  }
  return write(act.world, act.by, async () => {
    const own = await Promise.all(commands.map((command) => objection(act, command)));
    const failsAll = own.some(Boolean) && /\0.*\batomic\b/.test(orders[0] ?? '');
    const objections = own.map((text) => text ?? (failsAll ? 'atomic push failure' : undefined));
    const accepted = commands.filter((_, at) => !objections[at]);
    if (accepted.length > 0) await moveRefs(act, accepted, 'push');
    const report = commands.map(({ ref }, at) => (objections[at] ? `ng ${ref} ${objections[at]}\n` : `ok ${ref}\n`));
    return packets('unpack ok\n', ...report);
  });
}
