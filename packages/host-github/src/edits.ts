import type { Edit } from '@open-autonomy/gates';
import { type Account, toActor } from './facts.ts';
import { type GitHubClient, graphql, type RepoName } from './octokit.ts';

const FIELDS = `createdAt lastEditedAt editor { __typename login }
  userContentEdits(first: 100) { nodes { editedAt editor { __typename login } } }
  timelineItems(last: 100, itemTypes: [RENAMED_TITLE_EVENT]) {
    nodes { ... on RenamedTitleEvent { createdAt actor { __typename login } } }
  }`;

const EDITS = `query Edits($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    issueOrPullRequest(number: $number) { ... on Issue { ${FIELDS} } ... on PullRequest { ${FIELDS} } }
  }
}`;

interface Answer {
  repository: {
    issueOrPullRequest: {
      createdAt: string;
      lastEditedAt: string | null;
      editor: Account;
      userContentEdits: { nodes: { editedAt: string; editor: Account }[] } | null;
      timelineItems: { nodes: { createdAt: string; actor: Account }[] };
    };
  };
}

export async function readEdits(octokit: GitHubClient, repo: RepoName, number: number): Promise<Edit[]> {
  const { repository } = await graphql<Answer>(octokit, EDITS, { ...repo, number });
  const { createdAt, lastEditedAt, editor, userContentEdits, timelineItems } = repository.issueOrPullRequest;
  const edits = [
    // Once a body has been edited, its first version is listed too.
    ...(userContentEdits?.nodes ?? [])
      .filter(({ editedAt }) => editedAt !== createdAt)
      .map((edit) => ({ by: toActor(edit.editor), at: edit.editedAt })),
    ...(lastEditedAt ? [{ by: toActor(editor), at: lastEditedAt }] : []),
    ...timelineItems.nodes.map((rename) => ({ by: toActor(rename.actor), at: rename.createdAt })),
  ];
  const distinct = new Map(edits.map((edit) => [`${edit.at} ${edit.by.login}`, edit]));
  return [...distinct.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
}
