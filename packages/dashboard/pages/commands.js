// The buttons, and the words that go with them. Words are kept until a command has taken them.
import { add, post } from './dom.js';
import { refresh } from './follow.js';

const reply = document.querySelector('#reply');
const words = document.querySelector('#words, #message');
const repository = document.querySelector('#frame > strong').textContent;
const draftKey = `draft ${repository} ${words?.form.getAttribute('action').split('?')[0]}`;
const draft = JSON.parse(localStorage.getItem(draftKey)) ?? { text: '', lines: [] };
const REPLIES = {
  done: ['good', '✓ Done'],
  refused: ['bad', '✗ Refused'],
  saved: ['wait', 'Saved'],
  sent: ['info', 'Sent'],
};

export function saveDraft() {
  draft.text = words.value;
  if (spellDraft()) localStorage.setItem(draftKey, JSON.stringify(draft));
  else localStorage.removeItem(draftKey);
  const { length } = draft.lines.filter(({ text }) => text.trim());
  const counter = document.querySelector('#drafted');
  if (counter)
    counter.textContent =
      length > 0 ? `and so ${length > 1 ? `do your ${length} comments on lines` : 'does your comment on a line'}` : '';
}

function spellDraft() {
  const onLines = draft.lines.filter(({ text }) => text.trim());
  const spelt = onLines.map(({ path, line, isRemoved, code, text }) => {
    const fence = '`'.repeat(Math.max(3, ...(code.match(/`+/g) ?? []).map(({ length }) => length + 1)));
    return `On \`${path}:${line}\`${isRemoved ? ', which is removed' : ''}:\n${fence}\n${code}\n${fence}\n${text.trim()}`;
  });
  return [draft.text.trim(), ...spelt].filter(Boolean).join('\n\n');
}

function placeOf(button) {
  const isRemoved = button.classList.contains('removed');
  const code = button.nextElementSibling.textContent;
  return { path: button.closest('.file').dataset.path, line: button.dataset.line, isRemoved, code };
}

function isAt(comment, place) {
  return ['path', 'line', 'isRemoved', 'code'].every((key) => comment[key] === place[key]);
}

function showComment(comment, button) {
  const box = Object.assign(document.createElement('div'), { className: 'comment actions', comment });
  const label = add(box, 'label', '', `Your comment on ${button ? 'line ' : `${comment.path}:`}${comment.line}`);
  const field = Object.assign(add(label, 'textarea', ''), { value: comment.text, rows: 2 });
  field.addEventListener('input', () => {
    comment.text = field.value;
    saveDraft();
  });
  Object.assign(add(box, 'button', '', 'Remove'), { type: 'button' }).addEventListener('click', () => {
    draft.lines.splice(draft.lines.indexOf(comment), 1);
    box.remove();
    saveDraft();
    button?.focus();
  });
  // A comment whose line is not in this view is still sent, so it is still shown.
  if (button) button.closest('.row').after(box);
  else document.querySelector('#change, #overview').append(box);
  return box;
}

function findBox(comment) {
  return [...document.querySelectorAll('.comment')].find((box) => box.comment === comment);
}

function prepareDiff() {
  for (const file of document.querySelectorAll('.file'))
    if (!file.querySelector('[data-line][tabindex="0"]'))
      file.querySelector('[data-line]')?.setAttribute('tabindex', '0');
  for (const comment of draft.lines.filter((one) => !findBox(one))) {
    const buttons = [...document.querySelectorAll(`[data-line="${comment.line}"]`)];
    showComment(
      comment,
      buttons.find((button) => isAt(comment, placeOf(button))),
    );
  }
}

function say(outcome, html) {
  const [tone, title] = REPLIES[outcome];
  reply.replaceChildren();
  reply.className = `notice ${tone}`;
  add(reply, 'strong', '', title);
  // The server has made this from Markdown, and it is inert.
  add(reply, 'div', 'prose').innerHTML = html;
  add(reply, 'button', '', 'Close').addEventListener('click', () =>
    Object.assign(reply, { className: '', textContent: '' }),
  );
}

async function send(form, submitter) {
  const fields = new FormData(form, submitter);
  const takesWords = form === words?.form;
  const sent = takesWords && spellDraft();
  if (takesWords) fields.set('text', sent);
  form.ariaBusy = 'true';
  say('sent', 'Waiting for the answer…');
  const { outcome, html } = await post(form.getAttribute('action'), fields)
    .then((response) => response.json())
    .catch(() => ({ outcome: 'refused', html: 'The dashboard did not answer. Your words are kept.' }));
  if (takesWords && outcome !== 'refused' && spellDraft() === sent) {
    for (const comment of draft.lines.splice(0)) findBox(comment)?.remove();
    words.value = '';
    saveDraft();
  }
  await refresh();
  form.ariaBusy = null;
  say(outcome, html);
}

document.addEventListener('submit', (event) => {
  if (!('command' in event.target.dataset)) return;
  event.preventDefault();
  if (!event.target.ariaBusy) send(event.target, event.submitter);
});

document.addEventListener('click', ({ target }) => {
  const button = target.closest('[data-line]');
  if (!button) return;
  const place = placeOf(button);
  const comment = draft.lines.find((one) => isAt(one, place)) ?? { ...place, text: '' };
  if (!draft.lines.includes(comment)) draft.lines.push(comment);
  (findBox(comment) ?? showComment(comment, button)).querySelector('textarea').focus();
});

// A file is one stop of the Tab key, and the arrows move along its lines.
document.addEventListener('keydown', (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.matches('[data-line]')) return;
  event.preventDefault();
  const buttons = [...event.target.closest('.file').querySelectorAll('[data-line]')];
  const next = buttons[buttons.indexOf(event.target) + step];
  if (!next) return;
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
});

if (words) {
  words.value = draft.text;
  words.addEventListener('input', saveDraft);
  saveDraft();
  prepareDiff();
  document.addEventListener('updated', prepareDiff);
}
