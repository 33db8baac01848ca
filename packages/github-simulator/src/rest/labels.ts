import { addLabels, checkLabel, labelNamed, removeLabel, setLabels } from '../hosting/items.ts';
import { ApiError, invalid, notFound } from '../model/errors.ts';
import type { Label } from '../model/items.ts';
import type { Item } from '../model/repository.ts';
import { toItem } from './issues.ts';
import { type Call, created, list, NO_CONTENT, type Route, route } from './route.ts';
import { labelShape } from './shapes/issues.ts';

function toLabel(call: Call): Label {
  return call.repository.labels.get(call.param('name').toLowerCase()) ?? notFound();
}

function labelsOn(call: Call, item: Item): unknown {
  return item.labels.map((label) => labelShape(call, label));
}

function checkedFields({ body, repository }: Call, name: string, old?: Label): Omit<Label, 'id'> {
  const description = body.text('description') ?? old?.description ?? null;
  const color = body.text('color') ?? old?.color ?? 'ededed';
  checkLabel(name, description);
  if (!/^[0-9a-f]{6}$/i.test(color)) invalid('Label', 'color is invalid', 'invalid');
  if ((repository.labels.get(name.toLowerCase()) ?? old) !== old) {
    throw new ApiError(422, 'Validation Failed', [{ resource: 'Label', code: 'already_exists', field: 'name' }]);
  }
  return { name, color, description };
}

export const labelRoutes: Route[] = [
  route('GET /labels', 'item:read', (call) => {
    const labels = [...call.repository.labels.values()].sort((a, b) => a.name.localeCompare(b.name));
    return list(call, labels, (label) => labelShape(call, label));
  }),
  route('POST /labels', 'item:write', (call) => {
    const fields = checkedFields(call, call.body.required('name'));
    return created(labelShape(call, Object.assign(labelNamed(call, fields.name), fields)));
  }),
  route('GET /labels/{name}', 'item:read', (call) => labelShape(call, toLabel(call))),
  route('PATCH /labels/{name}', 'item:write', (call) => {
    const label = toLabel(call);
    const fields = checkedFields(call, call.body.text('new_name') ?? label.name, label);
    call.repository.labels.delete(label.name.toLowerCase());
    call.repository.labels.set(fields.name.toLowerCase(), Object.assign(label, fields));
    return labelShape(call, label);
  }),
  route('DELETE /labels/{name}', 'item:write', (call) => {
    const label = toLabel(call);
    call.repository.labels.delete(label.name.toLowerCase());
    for (const item of call.repository.items) item.labels = item.labels.filter((other) => other !== label);
    return NO_CONTENT;
  }),
  route('GET /issues/{issue_number}/labels', 'item:read', (call) =>
    list(call, toItem(call).labels, (label) => labelShape(call, label)),
  ),
  route('POST /issues/{issue_number}/labels', ['item:write', 'triage'], async (call) => {
    const names = call.body.texts('labels') ?? call.body.missing('labels');
    if (names.length === 0) throw new ApiError(422, 'Invalid request.\n\n1 item required; only 0 were supplied.');
    await addLabels(call, toItem(call), names);
    return labelsOn(call, toItem(call));
  }),
  route('PUT /issues/{issue_number}/labels', ['item:write', 'triage'], async (call) => {
    await setLabels(call, toItem(call), call.body.texts('labels') ?? []);
    return labelsOn(call, toItem(call));
  }),
  route('DELETE /issues/{issue_number}/labels/{name}', ['item:write', 'triage'], async (call) => {
    const item = toItem(call);
    const label = item.labels.find(({ name }) => name.toLowerCase() === call.param('name').toLowerCase());
    if (!label) throw new ApiError(404, 'Label does not exist');
    await removeLabel(call, item, label);
    return labelsOn(call, item);
  }),
];
