import type { Comment, ItemEvent, Label } from '../../model/items.ts';
import type { Item } from '../../model/repository.ts';
import { apiUrl, nodeId, type Place, type Shape, toAssociation, userShape, webUrl } from './accounts.ts';

export function itemUrl(place: Place, item: Item): string {
  return webUrl(place, `/${item.pull ? 'pull' : 'issues'}/${item.number}`);
}

export function labelShape(place: Place, label: Label): Shape {
  return {
    ...label,
    node_id: nodeId('LA', label.id),
    url: apiUrl(place, `/labels/${encodeURIComponent(label.name)}`),
    default: false,
    archived_at: null,
    archived_by: null,
  };
}

/** What an issue and a pull request have in common. */
export function itemShape(place: Place, item: Item): Shape {
  const assignees = item.assignees.map((user) => userShape(place.world, user));
  return {
    number: item.number,
    node_id: item.pull ? nodeId('PR', item.pull.id) : nodeId('I', item.id),
    title: item.title,
    body: item.body,
    state: item.state,
    locked: false,
    user: userShape(place.world, item.author),
    author_association: toAssociation(place.repository, item.author),
    labels: item.labels.map((label) => labelShape(place, label)),
    assignee: assignees[0] ?? null,
    assignees,
    milestone: null,
    html_url: itemUrl(place, item),
    comments_url: apiUrl(place, `/issues/${item.number}/comments`),
    created_at: item.createdAt,
    updated_at: item.updatedAt,
    closed_at: item.closed?.at ?? null,
  };
}

export function issueShape(place: Place, item: Item): Shape {
  const url = apiUrl(place, `/issues/${item.number}`);
  const page = itemUrl(place, item);
  return {
    ...itemShape(place, item),
    id: item.id,
    url,
    repository_url: apiUrl(place),
    labels_url: `${url}/labels{/name}`,
    events_url: `${url}/events`,
    state_reason: item.stateReason,
    comments: item.comments.length,
    closed_by: item.closed ? userShape(place.world, item.closed.by) : null,
    ...(item.pull && {
      draft: item.pull.draft,
      pull_request: {
        url: apiUrl(place, `/pulls/${item.number}`),
        html_url: page,
        diff_url: `${page}.diff`,
        patch_url: `${page}.patch`,
        merged_at: item.pull.merged?.at ?? null,
      },
    }),
  };
}

export function commentShape(place: Place, item: Item, comment: Comment): Shape {
  return {
    id: comment.id,
    node_id: nodeId('IC', comment.id),
    url: apiUrl(place, `/issues/comments/${comment.id}`),
    html_url: `${itemUrl(place, item)}#issuecomment-${comment.id}`,
    issue_url: apiUrl(place, `/issues/${item.number}`),
    body: comment.body,
    user: userShape(place.world, comment.author),
    author_association: toAssociation(place.repository, comment.author),
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
  };
}

export function eventShape(place: Place, event: ItemEvent): Shape {
  const actor = userShape(place.world, event.actor);
  return {
    id: event.id,
    node_id: nodeId('E', event.id),
    url: apiUrl(place, `/issues/events/${event.id}`),
    event: event.event,
    actor,
    commit_id: event.commit ?? null,
    commit_url: event.commit ? apiUrl(place, `/commits/${event.commit}`) : null,
    created_at: event.at,
    performed_via_github_app: null,
    label: event.label,
    rename: event.rename,
    state_reason: event.stateReason,
    ...(event.assignee && { assignee: userShape(place.world, event.assignee), assigner: actor }),
    ...(event.reviewer && { requested_reviewer: userShape(place.world, event.reviewer), review_requester: actor }),
  };
}
