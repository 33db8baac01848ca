import { UserError } from '@open-autonomy/core';
import { type Action, type ActionName, REVIEW_STATES } from '../file/step-schema.ts';
import type { Person } from '../stage/person.ts';
import type { Stage } from '../stage/stage.ts';
import { runProgram } from './programs.ts';

export interface Context {
  stage: Stage;
  /** The command line that starts `open-autonomy`. */
  cli: string[] | undefined;
  by: Person;
  /** Reports what did not go as the step says. */
  fault(messages: string[]): void;
}

interface Handler<Details> {
  /** For the timeline. It follows the person's name, if a person acts. */
  describe(details: Details): string;
  perform(details: Details, context: Context): unknown;
}

type Handlers = { [Name in ActionName]: Handler<NonNullable<Action[Name]>> };

const stem = (workflow: string): string => workflow.replace(/\.ya?ml$/, '');
const firstLine = (text: string): string => text.trim().replace(/\s*\n[\s\S]*/, ' …');

async function readHead(by: Person, pull: number): Promise<string> {
  return (await by.api<{ head: { sha: string } }>(`GET /pulls/${pull}`)).head.sha;
}

/** `name` is whatever git takes for a commit, such as `main~1`. */
function resolveCommit({ hosting }: Stage, name: string): string {
  try {
    return hosting.git.text('rev-parse', '--verify', '--end-of-options', `${name}^{commit}`).trim();
  } catch {
    throw new UserError(`${name} is not a commit of the repository`);
  }
}

const PEOPLE = {
  open_issue: {
    describe: ({ title }) => `opens an issue: ${title}`,
    perform: ({ title, body, labels }, { by }) => by.api('POST /issues', { title, body, labels }),
  },
  edit_issue: {
    describe: ({ item }) => `edits #${item}`,
    perform: ({ item, title, body }, { by }) => by.api(`PATCH /issues/${item}`, { title, body }),
  },
  comment: {
    describe: ({ item, body }) => `comments on #${item}: ${firstLine(body)}`,
    perform: ({ item, body }, { by }) => by.api(`POST /issues/${item}/comments`, { body }),
  },
  edit_comment: {
    describe: ({ item, body }) => `edits their last comment on #${item}: ${firstLine(body)}`,
    async perform({ item, body }, { by }) {
      const comments = await by.api<{ id: number; user: { login: string } }[]>(
        `GET /issues/${item}/comments?per_page=100`,
      );
      const own = comments.findLast(({ user }) => user.login === by.login);
      if (!own) throw new UserError(`${by.login} has no comment on #${item}`);
      await by.api(`PATCH /issues/comments/${own.id}`, { body });
    },
  },
  assign: {
    describe: ({ item, login }) => `assigns #${item} to ${login}`,
    perform: ({ item, login }, { by }) => by.api(`POST /issues/${item}/assignees`, { assignees: [login] }),
  },
  label: {
    describe: ({ item, name }) => `labels #${item} ${name}`,
    perform: ({ item, name }, { by }) => by.api(`POST /issues/${item}/labels`, { labels: [name] }),
  },
  unlabel: {
    describe: ({ item, name }) => `takes ${name} off #${item}`,
    perform: ({ item, name }, { by }) => by.api(`DELETE /issues/${item}/labels/${encodeURIComponent(name)}`),
  },
  close: {
    describe: ({ item }) => `closes #${item}`,
    perform: ({ item, reason }, { by }) => by.api(`PATCH /issues/${item}`, { state: 'closed', state_reason: reason }),
  },
  reopen: {
    describe: ({ item }) => `reopens #${item}`,
    perform: ({ item }, { by }) => by.api(`PATCH /issues/${item}`, { state: 'open' }),
  },
  push: {
    describe: ({ branch = 'the default branch', files }) => `pushes ${Object.keys(files).join(', ')} to ${branch}`,
    perform: ({ branch, files, message }, { by, stage }) =>
      by.push({ branch: branch ?? stage.hosting.address.defaultBranch, files, message }),
  },
  open_pull: {
    describe: ({ title, fork }) => `opens a pull request${fork ? ' from a fork' : ''}: ${title}`,
    async perform({ branch, base, title, body, draft, fork: fromFork, files, message }, { by, stage }) {
      const fork = fromFork ? (await by.api<{ full_name: string }>('POST /forks', {})).full_name : undefined;
      if (files) await by.push({ branch, files, message, fork });
      const head = fork ? `${by.login}:${branch}` : branch;
      await by.api('POST /pulls', { head, base: base ?? stage.hosting.address.defaultBranch, title, body, draft });
    },
  },
  review: {
    describe: ({ item, state }) => `reviews #${item}: ${state.toLowerCase()}`,
    perform({ item, state, body, comments, commit }, { by, stage }) {
      const event = REVIEW_STATES[state.toLowerCase() as keyof typeof REVIEW_STATES];
      return by.api(`POST /pulls/${item}/reviews`, {
        event,
        body: body ?? (event === 'APPROVE' || comments ? undefined : 'See above.'),
        commit_id: commit && resolveCommit(stage, commit),
        comments,
      });
    },
  },
  merge: {
    describe: ({ item }) => `merges #${item}`,
    perform: ({ item }, { by }) => by.api(`PUT /pulls/${item}/merge`, { merge_method: 'squash' }),
  },
  status: {
    describe: ({ item, context, state }) =>
      `reports ${context}: ${state} on ${item ? `#${item}` : 'the default branch'}`,
    async perform({ item, commit, context, state }, { by, stage }) {
      const sha = item ? await readHead(by, item) : resolveCommit(stage, commit ?? stage.hosting.address.defaultBranch);
      await by.api(`POST /statuses/${sha}`, { context, state });
    },
  },
  dispatch: {
    describe: ({ workflow, ref }) => `dispatches ${workflow}${ref ? ` on ${ref}` : ''}`,
    perform({ workflow, ref, inputs: given = {} }, { by, stage }) {
      const inputs = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
      return stage.substrate.dispatch(by, { workflow: stem(workflow), ref, inputs });
    },
  },
  rerun: {
    describe: ({ workflow }) => `runs ${workflow} again`,
    perform: ({ workflow }, { by, stage }) => stage.substrate.rerun(by, stem(workflow)),
  },
  cancel_run: {
    describe: ({ workflow }) => `cancels the run of ${workflow}`,
    perform: ({ workflow }, { by, stage }) => stage.substrate.cancelRun(by, stem(workflow)),
  },
  cli: {
    describe: ({ args }) => `runs open-autonomy ${args.join(' ')}`,
    async perform(step, { by, stage, cli, fault }) {
      if (!cli) throw new UserError('this driver was given no program for `cli` steps');
      // Run jobs as they are queued, because `provision` waits for those that it starts.
      const stopListening = stage.hosting.github.onEvent((event) => {
        if (step.args[0] === 'provision' && event.type === 'run' && event.status === 'queued')
          setImmediate(() => stage.substrate.settle({}).catch(() => {}));
      });
      const words = [...cli, ...step.args.map(String)];
      fault(await runProgram(by, stage.hosting.address, words, step, stage.completeRuntime).finally(stopListening));
    },
  },
  shell: {
    describe: ({ run }) => `runs ${firstLine(run)}`,
    perform: async (step, { by, stage, fault }) =>
      fault(
        await runProgram(
          by,
          stage.hosting.address,
          ['bash', '-eo', 'pipefail', '-c', step.run],
          step,
          stage.completeRuntime,
        ),
      ),
  },
} satisfies Partial<Handlers>;

const WORLD = {
  schedule: {
    describe: (workflow) => `The schedule of ${workflow} fires`,
    perform: (workflow, { stage }) => stage.substrate.schedule(stem(workflow)),
  },
  alert: {
    describe: ({ kind, number, summary }) => `The ${kind} alert ${number} ${summary ? 'opens' : 'closes'}`,
    perform: (alert, { stage }) => stage.hosting.repository.setAlert(alert),
  },
  advance_minutes: {
    describe: (minutes) => `${minutes} minutes pass`,
    perform: (minutes, { stage }) => stage.hosting.advance(minutes),
  },
  set_variable: {
    describe: ({ name, value }) => `${name} is ${value === null ? 'unset' : `set to ${value}`}`,
    perform: ({ name, value }, { stage }) => stage.hosting.setVariable(name, value),
  },
  protect: {
    describe: () => 'The default branch is protected',
    perform: (protection, { stage }) => stage.hosting.protect(protection),
  },
  ruleset: {
    describe: ({ rules }) => `A ruleset is added: ${rules.map(({ type }) => type).join(', ')}`,
    perform: (ruleset, { stage }) => stage.hosting.addRuleset(ruleset),
  },
  settings: {
    describe: (settings) => `The repository's settings change: ${Object.keys(settings).join(', ')}`,
    perform: (settings, { stage }) => stage.hosting.configure(settings),
  },
  expire_artifacts: {
    describe: () => 'The artifacts expire',
    perform: (_, { stage }) => stage.hosting.expireArtifacts(),
  },
  fail_api: {
    describe: ({ method = 'A request to', path }) => `${method} ${path} will fail`,
    perform: (fault, { stage }) => stage.hosting.failRequests(fault),
  },
  restore_api: {
    describe: () => 'The API recovers',
    perform: (_, { stage }) => stage.hosting.restoreRequests(),
  },
} satisfies Partial<Handlers>;

const HANDLERS: Handlers = { ...PEOPLE, ...WORLD };

export function describeAction(name: ActionName, details: unknown, login: string): string {
  const text = (HANDLERS[name] as Handler<unknown>).describe(details);
  return name in PEOPLE ? `${login} ${text}` : text;
}

export async function performAction(name: ActionName, details: unknown, context: Context): Promise<void> {
  await (HANDLERS[name] as Handler<unknown>).perform(details, context);
}
