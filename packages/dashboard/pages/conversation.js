// The dashboard's conversation.
import { saveDraft } from './commands.js';
import { add, post } from './dom.js';

const form = document.querySelector('#say');
const log = document.querySelector('#conversation');

// The buttons take no focus, since the next key that is typed would press one.
function askConsent(turn, { change, buttons }) {
  add(turn, 'p', 'notice wait lines', change);
  const row = add(turn, 'div', 'actions');
  for (const { id, label } of buttons) {
    add(row, 'button', '', label).addEventListener('click', () => {
      row.remove();
      form.elements.text.focus();
      post(form.dataset.consent, { button: id });
    });
  }
}

function show(turn, event) {
  turn.querySelector('.actions')?.remove();
  const streamed = turn.lastChild.className === 'prose lines' && turn.lastChild;
  if (event.buttons) askConsent(turn, event);
  else if (event.aside) add(turn, 'p', 'dim', event.aside);
  else if (event.more) (streamed || add(turn, 'div', 'prose lines')).append(event.more);
  else {
    // The server has made this from Markdown, and it is inert.
    Object.assign(streamed || add(turn, 'div', ''), { className: 'prose', innerHTML: event.html });
    if (event.cost) add(turn, 'p', 'dim', event.cost);
  }
}

async function converse(turn, text, signal) {
  const reader = (await post(form.action, { text }, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split('\n');
    rest = lines.pop();
    for (const line of lines) show(turn, JSON.parse(line));
  }
}

form.addEventListener('submit', (submit) => {
  submit.preventDefault();
  const turn = add(log, 'div', 'part');
  const text = form.elements.text.value;
  add(turn, 'p', 'asked lines', text);
  form.reset();
  saveDraft();
  // Closing the request ends the turn.
  const stopping = new AbortController();
  const stop = Object.assign(add(form.querySelector('button').parentNode, 'button', '', 'Stop'), { type: 'button' });
  stop.addEventListener('click', () => stopping.abort());
  converse(turn, text, stopping.signal)
    .catch(() => {
      turn.querySelector('.actions')?.remove();
      if (stopping.signal.aborted) add(turn, 'p', 'dim', 'Stopped.');
      else add(turn, 'p', 'notice bad', 'The dashboard has stopped.');
    })
    .finally(() => stop.remove());
});

form.elements.text.addEventListener('keydown', (key) => {
  if (key.key !== 'Enter' || key.shiftKey || key.isComposing) return;
  key.preventDefault();
  form.requestSubmit();
});
