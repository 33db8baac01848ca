import type { Edit } from '@open-autonomy/gates';
import { type Account, toActor } from './facts.ts';
import { type GitHubClient, graphql, type RepoName } from './octokit.ts';

export const EDIT_FIELDS = `createdAt lastEditedAt editor { __typename login }
  userContentEdits(first: 100) { nodes { editedAt editor { __typename login } } }
  renames: timelineItems(last: 100, itemTypes: [RENAMED_TITLE_EVENT]) {
    nodes { ... on RenamedTitleEvent { createdAt actor { __typename login } } }
  }`;

const EDITS = `query Edits($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    issueOrPullRequest(number: $number) { ... on Issue { ${EDIT_FIELDS} } ... on PullRequest { ${EDIT_FIELDS} } }
  }
}`;

export interface EditedNode {
  createdAt: string;
  lastEditedAt: string | null;
  editor: Account;
  userContentEdits: { nodes: { editedAt: string; editor: Account }[] } | null;
  renames: { nodes: { createdAt: string; actor: Account }[] };
}

export function toEdits({ createdAt, lastEditedAt, editor, userContentEdits, renames }: EditedNode): Edit[] {
  const edits = [
    // Leave out the body's first version, which GitHub lists too once the body has been edited.
    ...(userContentEdits?.nodes ?? [])
      .filter(({ editedAt }) => editedAt !== createdAt)
      .map((edit) => ({ by: toActor(edit.editor), at: edit.editedAt })),
    ...(lastEditedAt ? [{ by: toActor(editor), at: lastEditedAt }] : []),
    ...renames.nodes.map((rename) => ({ by: toActor(rename.actor), at: rename.createdAt })),
  ];
  const distinct = new Map(edits.map((edit) => [`${edit.at} ${edit.by.login}`, edit]));
  return [...distinct.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}

export async function readEdits(octokit: GitHubClient, repo: RepoName, number: number): Promise<Edit[]> {
  const answer = await graphql<{ repository: { issueOrPullRequest: EditedNode } }>(octokit, EDITS, { ...repo, number });
  return toEdits(answer.repository.issueOrPullRequest);
}
