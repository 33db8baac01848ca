import { buildSchema } from 'graphql';

const COMMENT = `id: ID! databaseId: Int body: String! author: Actor editor: Actor createdAt: DateTime!
  updatedAt: DateTime! lastEditedAt: DateTime`;
const PAGE = 'first: Int, last: Int, after: String';
const ITEM = `${COMMENT} number: Int! title: String! comments(${PAGE}): IssueCommentConnection!
  userContentEdits(${PAGE}): UserContentEditConnection`;
const CONNECTION = 'totalCount: Int! pageInfo: PageInfo!';

/** The part of GitHub's schema that is modelled. Timelines hold renames only, so they must be asked for by type. */
export const schema = buildSchema(`
  scalar DateTime
  scalar GitObjectID
  interface Actor { login: String! }
  type User implements Actor { login: String! }
  type Bot implements Actor { login: String! }
  type PageInfo { hasNextPage: Boolean! hasPreviousPage: Boolean! endCursor: String }

  type IssueComment { ${COMMENT} }
  type IssueCommentConnection { nodes: [IssueComment] ${CONNECTION} }
  type UserContentEdit { editor: Actor editedAt: DateTime! }
  type UserContentEditConnection { nodes: [UserContentEdit] ${CONNECTION} }
  type RenamedTitleEvent { actor: Actor createdAt: DateTime! previousTitle: String! currentTitle: String! }
  union TimelineItem = RenamedTitleEvent
  enum TimelineItemType { RENAMED_TITLE_EVENT }
  type TimelineConnection { nodes: [TimelineItem] ${CONNECTION} }

  enum PullRequestMergeMethod { MERGE SQUASH REBASE }
type PullRequestReviewThread { id: ID! isResolved: Boolean! comments(${PAGE}): IssueCommentConnection! }
type PullRequestReviewThreadConnection { nodes: [PullRequestReviewThread] ${CONNECTION} }
type BranchProtectionRule {
  pattern: String! requiresApprovingReviews: Boolean! requiresStatusChecks: Boolean! requiresCommitSignatures: Boolean! restrictsPushes: Boolean!
}
type BranchProtectionRuleConnection { nodes: [BranchProtectionRule] ${CONNECTION} }
  type AutoMergeRequest { mergeMethod: PullRequestMergeMethod! enabledBy: Actor }
  type Issue { ${ITEM} timelineItems(${PAGE}, itemTypes: [TimelineItemType!]!): TimelineConnection! }
  type PullRequest {
    ${ITEM} timelineItems(${PAGE}, itemTypes: [TimelineItemType!]!): TimelineConnection!
    headRefOid: GitObjectID! isDraft: Boolean! merged: Boolean! autoMergeRequest: AutoMergeRequest isInMergeQueue: Boolean!
  reviewThreads(${PAGE}): PullRequestReviewThreadConnection!
  }
  union IssueOrPullRequest = Issue | PullRequest
  type Repository {
    issue(number: Int!): Issue
    pullRequest(number: Int!): PullRequest
    issueOrPullRequest(number: Int!): IssueOrPullRequest
  branchProtectionRules(${PAGE}): BranchProtectionRuleConnection!
  }
  type Query { viewer: User! repository(owner: String!, name: String!): Repository }

  input EnablePullRequestAutoMergeInput {
    pullRequestId: ID! mergeMethod: PullRequestMergeMethod = MERGE expectedHeadOid: GitObjectID
    commitHeadline: String commitBody: String
  }
  input DisablePullRequestAutoMergeInput { pullRequestId: ID! }
  input MarkPullRequestReadyForReviewInput { pullRequestId: ID! }
  input ConvertPullRequestToDraftInput { pullRequestId: ID! }
  input EnqueuePullRequestInput { pullRequestId: ID! expectedHeadOid: GitObjectID }
input DequeuePullRequestInput { id: ID! }
input ResolveReviewThreadInput { threadId: ID! }
type PullRequestPayload { clientMutationId: String pullRequest: PullRequest }
  type Mutation {
  enqueuePullRequest(input: EnqueuePullRequestInput!): PullRequestPayload
  dequeuePullRequest(input: DequeuePullRequestInput!): PullRequestPayload
  resolveReviewThread(input: ResolveReviewThreadInput!): PullRequestPayload
    enablePullRequestAutoMerge(input: EnablePullRequestAutoMergeInput!): PullRequestPayload
    disablePullRequestAutoMerge(input: DisablePullRequestAutoMergeInput!): PullRequestPayload
    markPullRequestReadyForReview(input: MarkPullRequestReadyForReviewInput!): PullRequestPayload
    convertPullRequestToDraft(input: ConvertPullRequestToDraftInput!): PullRequestPayload
  }
`);
