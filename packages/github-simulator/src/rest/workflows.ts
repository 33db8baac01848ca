import { defaultWorkflows, type WorkflowFile, workflowEntry } from '../actions/catalogue.ts';
import { dispatchSeed } from '../actions/dispatch.ts';
import { ApiError, notFound } from '../model/errors.ts';
import { type Call, countedList, NO_CONTENT, type Route, route } from './route.ts';
import { listRuns } from './runs.ts';
import { apiUrl, webUrl } from './shapes/accounts.ts';
import { workflowShape } from './shapes/runs.ts';

const MAX_PAYLOAD_KEYS = 10;
/** From this version on, a dispatch always names its run. */
const VERSION_WITH_DETAILS = '2026-03-10';

async function nameWorkflow(call: Call): Promise<WorkflowFile> {
  const id = call.param('workflow_id');
  const isNamed = ({ path }: WorkflowFile): boolean =>
    path === id || path.endsWith(`/${id}`) || String(workflowEntry(call, path).id) === id;
  return (await defaultWorkflows(call.repository)).find(isNamed) ?? notFound();
}

async function dispatch(call: Call): Promise<unknown> {
  const { body, headers } = call;
  const { path } = await nameWorkflow(call);
  const run = call.actions.start(await dispatchSeed(call, path, body.required('ref'), body.object('inputs')?.fields));
  if (!body.flag('return_run_details') && (headers['x-github-api-version'] ?? '') < VERSION_WITH_DETAILS) {
    return NO_CONTENT;
  }
  const page = `/actions/runs/${run.id}`;
  return { workflow_run_id: run.id, run_url: apiUrl(call, page), html_url: webUrl(call, page) };
}

async function setDisabled(call: Call, disabled: boolean): Promise<unknown> {
  Object.assign(workflowEntry(call, (await nameWorkflow(call)).path), {
    disabled: disabled && 'manually',
    enabledAt: call.world.clock.stamp(),
  });
  return NO_CONTENT;
}

export const workflowRoutes: Route[] = [
  route('GET /actions/workflows', 'actions:read', async (call) =>
    countedList(call, 'workflows', await defaultWorkflows(call.repository), (file) => workflowShape(call, file)),
  ),
  route('GET /actions/workflows/{workflow_id}', 'actions:read', async (call) =>
    workflowShape(call, await nameWorkflow(call)),
  ),
  route('GET /actions/workflows/{workflow_id}/runs', 'actions:read', async (call) =>
    listRuns(call, (await nameWorkflow(call)).path),
  ),
  route('POST /actions/workflows/{workflow_id}/dispatches', 'actions:write', dispatch),
  route('PUT /actions/workflows/{workflow_id}/disable', 'actions:write', (call) => setDisabled(call, true)),
  route('PUT /actions/workflows/{workflow_id}/enable', 'actions:write', (call) => setDisabled(call, false)),
  route('POST /dispatches', 'contents:write', async ({ world, repository, by, body }) => {
    const [action, given] = [body.required('event_type'), body.object('client_payload')?.fields ?? {}];
    if (Object.keys(given).length > MAX_PAYLOAD_KEYS) {
      throw new ApiError(422, `Invalid request.\n\nNo more than ${MAX_PAYLOAD_KEYS} properties are allowed.`);
    }
    const payload = (): object => ({ branch: repository.defaultBranch, client_payload: given });
    await world.announce({ repository, by, event: 'repository_dispatch', action, text: `sent ${action}`, payload });
    return NO_CONTENT;
  }),
];
