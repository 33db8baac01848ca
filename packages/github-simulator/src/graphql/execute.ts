import { type GraphQLError, graphql } from 'graphql';
import type { Act } from '../hosting/items.ts';
import { dequeue, enqueue } from '../hosting/merge-queue.ts';
import { armAutoMerge, disarmAutoMerge } from '../hosting/merging.ts';
import { setDraft } from '../hosting/pulls.ts';
import type { Caller } from '../model/access.ts';
import { ApiError, NotModelled } from '../model/errors.ts';
import type { LineComment, MergeRequest } from '../model/items.ts';
import type { Item, Pull } from '../model/repository.ts';
import type { World } from '../model/world.ts';
import { Input } from '../rest/input.ts';
import { forbidden, Reply } from '../rest/route.ts';
import { visibleRepository, write } from '../rest/router.ts';
import { nodeId, type Shape } from '../rest/shapes/accounts.ts';
import { connection, itemNode, type Page } from './nodes.ts';
import { schema } from './schema.ts';

interface PullInput {
  pullRequestId?: string;
  id?: string;
  threadId?: string;
  mergeMethod?: string;
  expectedHeadOid?: string;
  commitHeadline?: string;
  commitBody?: string;
}

const ERROR_TYPES: Record<number, string> = { 403: 'FORBIDDEN', 404: 'NOT_FOUND', 422: 'UNPROCESSABLE' };
const TO_MERGE = ['contents:write', 'pull-requests:write'];

function repositoryNode(world: World, by: Caller, fullName: string): Shape {
  const repository = visibleRepository(world, fullName, by);
  const finder =
    (kind: string, fits: (item: Item) => boolean) =>
    ({ number }: { number: number }): Shape => {
      const item = repository.items[number - 1];
      if (!item || !fits(item)) throw new ApiError(404, `Could not resolve to ${kind} with the number of ${number}.`);
      if (!repository.allows(by, item.pull ? 'pull-requests:read' : 'issues:read', 'read')) forbidden(by);
      return itemNode({ world, repository }, item);
    };
  const labelled =
    (isPull: boolean) =>
    ({ labels, ...page }: Page & { labels: string[] }): Shape => {
      if (!repository.allows(by, isPull ? 'pull-requests:read' : 'issues:read', 'read')) forbidden(by);
      const wanted = labels.map((name) => name.toLowerCase());
      const found = repository.items.filter(
        (item) => !!item.pull === isPull && item.labels.some(({ name }) => wanted.includes(name.toLowerCase())),
      );
      return connection(
        found.map(({ number }) => ({ number })),
        page,
      );
    };
  return {
    issues: labelled(false),
    pullRequests: labelled(true),
    branchProtectionRules(page: Page) {
      if (!repository.allows(by, 'administration:read', 'admin')) forbidden(by);
      const rules = [...repository.protections].map(([pattern, { requirePull, requiredChecks }]) => ({
        pattern,
        requiresApprovingReviews: requirePull,
        requiresStatusChecks: requiredChecks.length > 0,
        requiresCommitSignatures: false,
        restrictsPushes: false,
      }));
      return connection(rules, page);
    },
    issue: finder('an Issue', (item) => !item.pull),
    pullRequest: finder('a PullRequest', (item) => item.pull !== undefined),
    issueOrPullRequest: finder('an issue or pull request', () => true),
  };
}

function findThread({ lineComments }: Pull, { threadId }: PullInput): LineComment | undefined {
  return lineComments.find(({ id }) => nodeId('PRRT', id) === threadId);
}

function findRoot(world: World, by: Caller): Shape {
  const mutation =
    (needs: string[], change: (act: Act, pull: Pull, input: PullInput) => Promise<void>) =>
    ({ input }: { input: PullInput }): Promise<Shape> =>
      write(world, by, async () => {
        for (const repository of world.repositories.values()) {
          const pull = repository
            .pulls()
            .find((one) => nodeId('PR', one.id) === (input.pullRequestId ?? input.id) || findThread(one, input));
          if (!pull) continue;
          const role = needs !== TO_MERGE && pull.item.author === by.user ? 'read' : 'write';
          if (!needs.every((need) => repository.allows(by, need, role))) forbidden(by);
          await change({ world, repository, by }, pull, input);
          return { pullRequest: itemNode({ world, repository }, pull.item) };
        }
        throw new ApiError(404, `Could not resolve to a node with the global id of '${input.pullRequestId}'`);
      });
  return {
    viewer: { login: by.user.login },
    repository: ({ owner, name }: { owner: string; name: string }) => repositoryNode(world, by, `${owner}/${name}`),
    enablePullRequestAutoMerge: mutation(TO_MERGE, (act, pull, input) => {
      const method = input.mergeMethod?.toLowerCase() as MergeRequest['method'];
      return armAutoMerge(
        act,
        pull,
        { method, title: input.commitHeadline, message: input.commitBody },
        input.expectedHeadOid,
      );
    }),
    enqueuePullRequest: mutation(TO_MERGE, (act, pull, input) => enqueue(act, pull, input.expectedHeadOid)),
    dequeuePullRequest: mutation(TO_MERGE, async (act, pull) => dequeue(act, pull)),
    resolveReviewThread: mutation(
      TO_MERGE,
      async (_act, pull, input) => void Object.assign(findThread(pull, input) ?? {}, { resolved: true }),
    ),
    disablePullRequestAutoMerge: mutation(TO_MERGE, disarmAutoMerge),
    markPullRequestReadyForReview: mutation(['pull-requests:write'], (act, pull) => setDraft(act, pull, false)),
    convertPullRequestToDraft: mutation(['pull-requests:write'], (act, pull) => setDraft(act, pull, true)),
  };
}

function errorShape(error: GraphQLError): Shape {
  const cause = error.originalError;
  if (!(cause instanceof ApiError)) throw cause ?? error;
  return { type: ERROR_TYPES[cause.status], ...error.toJSON() };
}

/** Answers a GraphQL request. A refusal comes with status 200, as on GitHub. */
export async function answerGraphql(world: World, by: Caller | undefined, body: unknown): Promise<Reply> {
  if (!by) throw new ApiError(401, 'Requires authentication');
  const input = new Input(body);
  const { data, errors } = await graphql({
    schema,
    source: input.required('query'),
    variableValues: input.object('variables')?.fields,
    operationName: input.text('operationName'),
    rootValue: findRoot(world, by),
  });
  if (data === undefined) throw new NotModelled(`this GraphQL request: ${errors?.[0]?.message}`);
  return new Reply(200, { data, errors: errors?.map(errorShape) });
}
