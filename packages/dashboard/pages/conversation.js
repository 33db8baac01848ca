// The dashboard's conversation. All that arrives is put on the page as text.
const form = document.querySelector('#say');
const log = document.querySelector('#conversation');

function add(parent, tag, className, text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function post(url, fields, signal) {
  return fetch(url, { method: 'POST', body: new URLSearchParams(fields), signal });
}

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
  row.lastChild.focus();
}

function show(turn, event) {
  turn.querySelector('.actions')?.remove();
  const streamed = turn.lastChild.className === 'lines' && turn.lastChild;
  if (event.buttons) askConsent(turn, event);
  else if (event.aside) add(turn, 'p', 'dim', event.aside);
  else if (event.more) (streamed || add(turn, 'p', 'lines')).append(event.more);
  else {
    (streamed || add(turn, 'p', 'lines')).textContent = event.answer;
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
  add(turn, 'h3', 'said', text);
  form.reset();
  // Closing the request ends the turn.
  const stopping = new AbortController();
  const stop = Object.assign(add(form.querySelector('button').parentNode, 'button', '', 'Stop'), { type: 'button' });
  stop.addEventListener('click', () => stopping.abort());
  converse(turn, text, stopping.signal)
    .catch(() => {
      turn.querySelector('.actions')?.remove();
      if (stopping.signal.aborted) add(turn, 'p', 'dim', 'Stopped.');
      else add(turn, 'p', 'notice bad', 'The dashboard has stopped. Start it again.');
    })
    .finally(() => stop.remove());
});

form.elements.text.addEventListener('keydown', (key) => {
  if (key.key !== 'Enter' || key.shiftKey || key.isComposing) return;
  key.preventDefault();
  form.requestSubmit();
});
