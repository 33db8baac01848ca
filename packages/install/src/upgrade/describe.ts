import { type Change, decodeText, folderReader, GENERATED_PATH, RUNTIME_DIR } from '@open-autonomy/core';
import { bullets, clip, codeSpan, paragraphs } from '@open-autonomy/gates';
import { createTwoFilesPatch } from 'diff';
import { describeChanges, section, withRuntimeFolded } from '../compile/describe.ts';
import { type Upgrade, writesOf } from './plan.ts';
import { isOwnCode } from './runtime-changes.ts';

type Content = Uint8Array | string;

/**
 * Whether a change belongs in the diff. Minified code and hashes tell a reader nothing, and a whole new runtime file is
 * better read where it lies.
 */
const isWorthShowing = ({ path, action }: Change): boolean =>
  path.startsWith(`${RUNTIME_DIR}/`)
    ? path.endsWith('.yml') || (isOwnCode(path) && action === 'update')
    : path !== GENERATED_PATH;
/** The most differing lines that are compared, because the cost grows with their square. */
const MAX_DIFFERING_LINES = 3000;
/** The longest body of the pull request. GitHub takes 65,536 characters. */
const MAX_BODY = 60_000;

function patch(oldName: string, newName: string, old: Content, now: Content): string {
  const [before = '', after = ''] = [old, now].map((content) => decodeText(content).replaceAll('\r\n', '\n'));
  const text = `${before}${after}`.includes('\0')
    ? undefined
    : createTwoFilesPatch(oldName, newName, before, after, undefined, undefined, {
        context: 3,
        maxEditLength: MAX_DIFFERING_LINES,
      });
  return text?.replace(/^=+\n/, '') ?? `${oldName} and ${newName} differ\n`;
}

/** What would be written, then what the maintainer's edits hold back. Call it before writing. */
export function buildDiff({ changes, withheld }: Upgrade, dir: string): string {
  const read = folderReader(dir);
  const changed = (change: Change): string => {
    const { path } = change;

    if (change.action === 'create') return patch('/dev/null', `b/${path}`, '', change.file.content);
    if (change.action === 'update') return patch(`a/${path}`, `b/${path}`, read(path) ?? '', change.file.content);
    return change.action === 'remove' ? patch(`a/${path}`, '/dev/null', read(path) ?? '', '') : '';
  };
  return [
    ...changes.filter(isWorthShowing).map(changed),
    ...withheld.map(({ path, content }) =>
      patch(`${path} (yours, kept)`, `${path} (the profile's, not written)`, read(path) ?? '', content),
    ),
  ].join('');
}

export function buildTitle({ from, plan }: Upgrade): string {
  return from === plan.version
    ? `Recompile ${plan.profile.name} with open-autonomy ${from}`
    : `Upgrade open-autonomy from ${from} to ${plan.version}`;
}

/**
 * The changes worth listing. Seeds that the maintainer has made their own are left out, since they are common and would
 * bury the rest.
 */
function notable({ changes }: Upgrade): Change[] {
  return changes.filter(
    ({ action, ownership }) => action !== 'unchanged' && (action !== 'keep' || ownership !== 'seeded'),
  );
}

function hanging(note: string): string {
  return note.replace(/\n(?=.)/g, '\n  ');
}

export function describeUpgrade(upgrade: Upgrade): string {
  const { plan, runtime, notes } = upgrade;
  const heading =
    writesOf(upgrade).length > 0
      ? `${buildTitle(upgrade)}:`
      : `The installation is up to date with ${plan.profile.name} and open-autonomy ${plan.version}.`;
  return [
    heading,
    ...describeChanges(notable(upgrade)),
    ...section('The runtime:', runtime),
    ...section('Migration notes:', notes.map(hanging)),
  ].join('\n');
}

export function pullBody(upgrade: Upgrade): string {
  const { from, plan, runtime, notes } = upgrade;
  const files = withRuntimeFolded(notable(upgrade)).map(
    (change) => `${change.action} ${codeSpan(change.path)}${'reason' in change ? `, which ${change.reason}` : ''}`,
  );
  const body = paragraphs(
    `Compiles the profile ${codeSpan(plan.profile.name)} with open-autonomy ${plan.version}. The installation was from ${from}.`,
    'This changes the code that grants authority, so a maintainer merges it. Then run `open-autonomy doctor`.',
    '## Migration notes',
    notes.length > 0
      ? bullets(notes.map(hanging))
      : 'None: the agents, their capabilities and the policy stay the same.',
    ...(runtime.length > 0 ? ['## The runtime', bullets(runtime)] : []),
    '## Files',
    bullets(files),
  );
  return clip(body, MAX_BODY);
}
