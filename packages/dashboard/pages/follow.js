// Keeps a page as its server has it. Only the parts that changed are replaced, so typed text and the focus stay.
const frame = document.querySelector('#frame');
const lost = document.querySelector('#lost');
let served = frame.dataset.stamp && document.querySelector('main').cloneNode(true);
let asking = Promise.resolve();

const localTime = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

/** The server's time zone is not the reader's when the page comes through a tunnel. */
function showLocalTimes() {
  for (const time of document.querySelectorAll('time[datetime]'))
    time.textContent = localTime.format(new Date(time.dateTime));
}

function replacePart(shown, next) {
  const scrolled = [...shown.querySelectorAll('pre, .clipped')].map(({ scrollTop }) => scrollTop);
  const folds = [shown, ...shown.querySelectorAll('details[id]')].filter((one) => one.matches('details'));
  const focused = shown.contains(document.activeElement) && document.activeElement;
  shown.replaceWith(next);
  for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute('open', open);
  for (const [at, box] of next.querySelectorAll('pre, .clipped').entries())
    if (scrolled[at]) box.scrollTop = scrolled[at];
  // The focus goes only to a twin, since another button may now stand in its place.
  const twins = focused ? [...next.querySelectorAll(focused.localName)] : [];
  twins.find(({ textContent }) => textContent === focused.textContent)?.focus({ preventScroll: true });
  return next;
}

function update(shown, before, after) {
  const byId = (parent) => new Map([...parent.children].map((child) => [child.id, child]));
  const [present, known] = [byId(shown), byId(before)];
  let last;
  for (const next of after.children) {
    const [part, old] = [present.get(next.id), known.get(next.id)];
    present.delete(next.id);
    let placed = part ?? next.cloneNode(true);
    if (!part) last ? last.after(placed) : shown.prepend(placed);
    else if (old?.isEqualNode(next)) placed = part;
    else if (old && 'parts' in next.dataset) update(part, old, next);
    else placed = replacePart(part, next.cloneNode(true));
    last = placed;
  }
  for (const gone of present.values()) gone.remove();
}

async function fetchPage() {
  const address = new URL(location.href);
  for (const [name, value] of new URLSearchParams(frame.dataset.pinned)) address.searchParams.set(name, value);
  const response = await fetch(address, { headers: { 'x-stamp': frame.dataset.stamp } }).catch(() => undefined);
  const fault =
    !response || response.status === 401
      ? 'The dashboard has stopped'
      : !response.ok && 'The repository cannot be read just now';
  const warning = fault ? `${fault}, so this page may be out of date.` : '';
  if (lost.textContent !== warning) Object.assign(lost, { className: fault ? 'notice bad' : '', textContent: warning });
  if (response?.status !== 200) return;
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const isAtEnd = scrollY > 0 && innerHeight + scrollY >= document.body.scrollHeight - 40;
  update(document.querySelector('main'), served, page.querySelector('main'));
  served = page.querySelector('main');
  Object.assign(frame.dataset, page.querySelector('#frame').dataset);
  document.title = page.title;
  showLocalTimes();
  if (isAtEnd && document.querySelector('#transcript')) scrollTo(0, document.body.scrollHeight);
  document.dispatchEvent(new Event('updated'));
}

export function refresh() {
  asking = asking.then(fetchPage).catch(() => {});
  return asking;
}

async function poll() {
  if (!document.hidden) await refresh();
  setTimeout(poll, Number(frame.dataset.poll));
}

showLocalTimes();
if (served) setTimeout(poll, Number(frame.dataset.poll));

// A form that is sent with GET would drop the token from the address.
document.querySelector('[data-keeps-query]')?.addEventListener('submit', (event) => {
  event.preventDefault();
  const address = new URL(location.href);
  for (const [name, value] of new FormData(event.target)) address.searchParams.set(name, value);
  address.searchParams.delete('page');
  location.assign(address);
});
