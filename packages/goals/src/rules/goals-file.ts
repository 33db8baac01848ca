import {
  Faults,
  type Field,
  type Line,
  looksLikeField,
  parseWholeNumber,
  plainCommand,
  readCommand,
  readField,
  readOutline,
  readProse,
  type Section,
} from './outline.ts';

export const GOALS_FILE = 'GOALS.md';
export const DEFAULT_CHECK_MINUTES = 10;
export const MAX_WEIGHT = 100;
const MAX_GOALS = 200;
const MAX_CHECK_MINUTES = 360;
const FIELD_NAMES = ['check', 'weight', 'timeout'];

export interface Goal {
  /** The heading in lower case, with hyphens between its words. */
  id: string;
  /** A shell command. The goal is met when it exits with 0. */
  check: string;
  weight: number;
  timeoutMinutes: number;
  description: string;
}

/** A goal with its place in the file. */
export interface PlacedGoal extends Goal {
  firstLine: number;
  lastLine: number;
  weightLine: number;
}

export function goalId(title: string): string {
  return title
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}._+#]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** The fenced block that follows a `check:` with nothing after it. */
function blockAfter(lines: readonly Line[], { line }: Field): Line[] {
  const rest = lines.filter(({ number, text, fenced }) => number > line && (fenced || text.trim() !== ''));
  const closing = rest.findIndex(({ text }, index) => index > 0 && /^\s*(?:```|~~~)[`~\s]*$/.test(text));
  return rest[0]?.fenced ? rest.slice(0, closing + 1) : [];
}

function toCheck(section: Section, field: Field, block: readonly Line[], faults: Faults): string | undefined {
  if (block.length === 0) {
    const next = section.lines.find(({ number }) => number === field.line + 1);
    const mayRunOn = !field.value.includes('`') && next && /^\s+\S/.test(next.text) && !readField(next);
    if (mayRunOn) return faults.add(field.line, 'the command may run on to the next line. Put it in backticks.');
    return readCommand(field.value, field.line, faults);
  }
  const indent = block[0]?.text.search(/\S/) ?? 0;
  const script = block.slice(1, -1).map(({ text }) => text.replace(new RegExp(`^[ \\t]{0,${indent}}`), ''));
  const command = script.join('\n').trim();
  return command ? plainCommand(command, field.line, faults) : faults.add(field.line, 'the check is empty.');
}

function toGoal(section: Section, faults: Faults): PlacedGoal | undefined {
  const { title, firstLine, lastLine, lines } = section;
  const id = goalId(title);
  if (id === '' || id.length > 100) return faults.add(firstLine, 'give the goal a name of 1 to 100 letters or digits.');

  const fields = new Map<string, Field>();
  for (const line of lines) {
    const field = readField(line);
    if (!field) continue;
    if (fields.has(field.name)) {
      faults.add(line.number, `"${id}" has a second ${field.name}. Start each goal with its own \`## name\` line.`);
    } else if (FIELD_NAMES.includes(field.name)) {
      fields.set(field.name, field);
    } else if (looksLikeField(line, field, FIELD_NAMES)) {
      faults.add(line.number, `"${field.name}" is not a field of a goal. They are ${FIELD_NAMES.join(', ')}.`);
    }
  }

  const [checkField, weightField, timeoutField] = FIELD_NAMES.map((name) => fields.get(name));
  if (!checkField) {
    const fix = 'Add a line such as "- **check:** `make test`". If this is no goal, make its heading `###`.';
    return faults.add(firstLine, `"${id}" has no check. ${fix}`);
  }
  if (!weightField) return faults.add(firstLine, `"${id}" has no weight. Add a line such as "- **weight:** 5".`);

  const block = checkField.value === '' ? blockAfter(lines, checkField) : [];
  const check = toCheck(section, checkField, block, faults);
  const weight = parseWholeNumber(weightField, MAX_WEIGHT, faults);
  const minutes = timeoutField && { ...timeoutField, value: timeoutField.value.replace(/\s*m(?:in(?:ute)?s?)?$/i, '') };
  const timeoutMinutes = minutes ? parseWholeNumber(minutes, MAX_CHECK_MINUTES, faults) : DEFAULT_CHECK_MINUTES;
  if (check === undefined || weight === undefined || timeoutMinutes === undefined) return undefined;

  const taken = new Set([...[...fields.values()].map(({ line }) => line), ...block.map(({ number }) => number)]);
  const description = readProse(lines.filter(({ number }) => !taken.has(number)));
  return { id, check, weight, timeoutMinutes, description, firstLine, lastLine, weightLine: weightField.line };
}

export function parsePlacedGoals(text: string, file: string = GOALS_FILE): PlacedGoal[] {
  const faults = new Faults(file);
  const { preamble, sections } = readOutline(text, faults);
  const stray = preamble.map(readField).find((field) => field && FIELD_NAMES.includes(field.name));
  if (stray) faults.add(stray.line, `this ${stray.name} belongs to no goal. Put a \`## name\` line above it.`);
  const table = preamble.find(({ text, fenced }) => !fenced && /\|\s*\**check\**\s*\|/i.test(text));
  if (table) faults.add(table.number, 'goals cannot be read from a table. Give each a `## name` section.');
  if (sections.length > MAX_GOALS) faults.add(1, `there are ${sections.length} goals, and ${MAX_GOALS} is the most.`);

  const goals = new Map<string, PlacedGoal>();
  for (const section of sections) {
    const goal = toGoal(section, faults);
    const twin = goal && goals.get(goal.id);
    if (twin) faults.add(section.firstLine, `"${twin.id}" is also the name on line ${twin.firstLine}. Rename one.`);
    else if (goal) goals.set(goal.id, goal);
  }
  faults.throwIfAny();
  return [...goals.values()];
}

/** Throws a `UserError` that lists every fault with its line. */
export function parseGoals(text: string, file: string = GOALS_FILE): Goal[] {
  return parsePlacedGoals(text, file).map(
    ({ firstLine: _first, lastLine: _last, weightLine: _weight, ...goal }) => goal,
  );
}
