import { ApiError, NotModelled } from '../model/errors.ts';
import { accountRoute, paged, query, type Route } from './route.ts';
import { issueShape } from './shapes/issues.ts';

/**
 * Search is modelled for one repository, one kind, and words or phrases that must all be in the title, the body or a
 * comment.
 */
export const searchRoutes: Route[] = [
  accountRoute('GET /search/issues', (call) => {
    const terms = (query(call, 'q') ?? '').toLowerCase().match(/"[^"]*"|\S+/g) ?? [];
    const qualifiers = new Map(
      terms.filter((term) => /^\w+:/.test(term)).map((term) => term.split(':') as [string, string]),
    );
    const unknown = [...qualifiers.keys()].find((name) => name !== 'repo' && name !== 'is');
    if (unknown) throw new NotModelled(`the search qualifier "${unknown}"`);
    const repository = call.world.repositories.get(qualifiers.get('repo') ?? '');
    if (!repository?.allows(call.by, 'issues:read', 'read')) throw new ApiError(422, 'Validation Failed');
    const words = terms.filter((term) => !/^\w+:/.test(term)).map((term) => term.replaceAll('"', ''));
    const found = repository.items.filter(({ pull, title, body, comments }) => {
      const text = [title, body, ...comments.map((comment) => comment.body)].join('\n').toLowerCase();
      return qualifiers.get('is') !== (pull ? 'issue' : 'pull-request') && words.every((word) => text.includes(word));
    });
    return paged(call, found.toReversed(), (page) => ({
      total_count: found.length,
      incomplete_results: false,
      search_type: 'lexical',
      items: page.map((item) => ({ ...issueShape({ world: call.world, repository }, item), score: 1 })),
    }));
  }),
];
