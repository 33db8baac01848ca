import { DEPENDENCIES_PATH, RUNTIME_DIR } from '@open-autonomy/core';
import { listSome } from '@open-autonomy/gates';
import { actionFiles } from '@open-autonomy/substrate-github/compile';
import { ALL_PARTS, listPartFiles, listUsedParts, RUNTIME_PARTS } from '@open-autonomy/substrate-github/parts';
import { failed, passed, type SetupFinding, skipped } from './finding.ts';
import type { FileSubject } from './subject.ts';

/** Compares with this program's own copy. `generated.json` could have been edited along with the code. */
export async function checkRuntime({ compiler, installation, repository, tip }: FileSubject): Promise<SetupFinding[]> {
  const { version, profile, policy } = installation;
  if (!compiler.runtime) return [];
  if (version !== compiler.version) {
    const message = `Could not compare the runtime with its release: it is from ${version}, and this is ${compiler.version}.`;
    return [skipped('runtime', message, `Run \`doctor\` of release ${version}, or \`open-autonomy upgrade\`.`)];
  }
  const built = compiler.runtime;
  const installed = await repository.readFiles(tip, [RUNTIME_DIR]);
  const released = new Map(actionFiles(built, ALL_PARTS).map(({ path, content }) => [path, Buffer.from(content)]));
  // Compare the list of dependencies entry by entry, since it names only those of the parts that are installed.
  const entries = (list: Buffer | undefined): string[] => String(list).trimEnd().split('\n\n');
  const isReleased = (path: string, content: Buffer): boolean =>
    path === DEPENDENCIES_PATH
      ? entries(content).every((entry) => entries(released.get(path)).includes(entry))
      : !!released.get(path)?.equals(content);
  const foreign = [...installed].filter(([path, content]) => !isReleased(path, content)).map(([path]) => path);
  if (foreign.length > 0) {
    const fix =
      'Find out from git who changed them. Then delete them, run `open-autonomy upgrade --apply`, commit and push.';
    return [failed('runtime', `These files are not those of release ${version}: ${listSome(foreign)}.`, fix)];
  }
  const lacking = listUsedParts(profile, policy).filter((part) =>
    listPartFiles(built, [part]).some((file) => !installed.has(`${RUNTIME_DIR}/${file}`)),
  );
  if (lacking.length > 0) {
    const message = `The runtime lacks files for ${lacking.map((part) => RUNTIME_PARTS[part].purpose).join('; ')}.`;
    const fix =
      'Run `open-autonomy upgrade --apply`, then commit and push. If a variable chooses a harness, name it in the policy too.';
    return [failed('runtime', message, fix)];
  }
  return [passed('runtime', `Its ${installed.size} files are byte for byte those of release ${version}.`)];
}
