import { buildSchema } from 'graphql';

const COMMENT = `id: ID! databaseId: Int body: String! author: Actor editor: Actor createdAt: DateTime!
  updatedAt: DateTime! lastEditedAt: DateTime`;
const PAGE = 'first: Int, last: Int, after: String';
const ITEM = `${COMMENT} number: Int! title: String! closed: Boolean! comments(${PAGE}): IssueCommentConnection!
  labels(${PAGE}): LabelConnection assignees(${PAGE}): UserConnection! repository: Repository!
  timelineItems(${PAGE}, itemTypes: [TimelineItemType!]!): TimelineConnection!
  userContentEdits(${PAGE}): UserContentEditConnection`;
const CONNECTION = 'totalCount: Int! pageInfo: PageInfo!';

/** The part of GitHub's schema that is modelled. Timelines hold only some kinds, so they must be asked for by type. */
export const schema = buildSchema(`
  scalar DateTime
  scalar GitObjectID
  scalar BigInt
  interface Actor { login: String! }
  type User implements Actor { login: String! }
  type Bot implements Actor { login: String! }
  type PageInfo { hasNextPage: Boolean! hasPreviousPage: Boolean! endCursor: String }

  type Commit { oid: GitObjectID! }
  type Label { name: String! }
  type LabelConnection { nodes: [Label] ${CONNECTION} }
  type UserConnection { nodes: [User] ${CONNECTION} }
  type ItemConnection { ${CONNECTION} }
  type IssueComment { ${COMMENT} fullDatabaseId: BigInt }
  type IssueCommentConnection { nodes: [IssueComment] ${CONNECTION} }
  type UserContentEdit { editor: Actor editedAt: DateTime! }
  type UserContentEditConnection { nodes: [UserContentEdit] ${CONNECTION} }
  type RenamedTitleEvent { actor: Actor createdAt: DateTime! previousTitle: String! currentTitle: String! }
  type LabeledEvent { actor: Actor createdAt: DateTime! label: Label! }
  type UnlabeledEvent { actor: Actor createdAt: DateTime! label: Label! }
  type CrossReferencedEvent { source: IssueOrPullRequest! }
  type PullRequestReview { author: Actor body: String! state: String! submittedAt: DateTime commit: Commit }
  union TimelineItem = RenamedTitleEvent | IssueComment | LabeledEvent | UnlabeledEvent | CrossReferencedEvent | PullRequestReview
  enum TimelineItemType {
    RENAMED_TITLE_EVENT ISSUE_COMMENT LABELED_EVENT UNLABELED_EVENT CROSS_REFERENCED_EVENT PULL_REQUEST_REVIEW
    PULL_REQUEST_COMMIT_COMMENT_THREAD
  }
  type TimelineConnection { nodes: [TimelineItem] ${CONNECTION} }

  enum PullRequestMergeMethod { MERGE SQUASH REBASE }
type PullRequestReviewThread { id: ID! isResolved: Boolean! comments(${PAGE}): IssueCommentConnection! }
type PullRequestReviewThreadConnection { nodes: [PullRequestReviewThread] ${CONNECTION} }
type BranchProtectionRule {
  pattern: String! requiresApprovingReviews: Boolean! requiresStatusChecks: Boolean! requiresCommitSignatures: Boolean! restrictsPushes: Boolean!
}
type BranchProtectionRuleConnection { nodes: [BranchProtectionRule] ${CONNECTION} }
  type AutoMergeRequest { mergeMethod: PullRequestMergeMethod! enabledBy: Actor }
  type Issue { ${ITEM} stateReason: String }
  type PullRequest {
    ${ITEM} mergeable: String! mergeStateStatus: String! mergeCommit: Commit
    isCrossRepository: Boolean! headRefName: String! baseRefName: String!
    headRefOid: GitObjectID! isDraft: Boolean! merged: Boolean! autoMergeRequest: AutoMergeRequest isInMergeQueue: Boolean!
  reviewThreads(${PAGE}): PullRequestReviewThreadConnection!
  }
  union IssueOrPullRequest = Issue | PullRequest
  type Repository {
    url: String!
    issues(${PAGE}, labels: [String!]!): ItemConnection!
    pullRequests(${PAGE}, labels: [String!]!): ItemConnection!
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
