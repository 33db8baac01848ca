/** Which of a repository's own workflows run an agent's code without being asked to. */

import { filterValues, passesFilters } from '@open-autonomy/core';
import { mapping, parseWorkflow, workflowEvents } from './workflow-file.ts';

/** On these events GitHub takes the workflow and the code from the branch or the pull request. */
const BRANCH_EVENTS = ['pull_request', 'pull_request_review', 'pull_request_review_comment'];

/** Whether a person's approval of a held run, or their review, starts this workflow on an agent's code. */
export function runsOnProposals(yaml: string): boolean {
  return workflowEvents(yaml).some((event) => BRANCH_EVENTS.includes(event));
}

/** Whether pushing `branch` and proposing it starts this workflow on its code, as it does under a person's token. */
export function runsOnPersonsPush(yaml: string, branch: string): boolean {
  const workflow = parseWorkflow(yaml);
  if (typeof workflow === 'string') return false;
  const events = workflowEvents(yaml);
  const { branches, 'branches-ignore': ignored, ...others } = mapping(mapping(workflow.on).push);
  const isForTags = !branches && !ignored && ['tags', 'tags-ignore'].some((key) => filterValues(others, key));
  const onPush = !isForTags && passesFilters({ branches, 'branches-ignore': ignored }, { name: 'push', branch });
  const fetchesHead =
    /pull_request\.(?:head|merge_commit)|workflow_run\.head_|head_ref|refs\/pull\/|gh pr checkout/.test(yaml);
  return (
    runsOnProposals(yaml) ||
    events.includes('create') ||
    (events.includes('push') && onPush) ||
    (fetchesHead && events.some((event) => event === 'pull_request_target' || event === 'workflow_run'))
  );
}
