export function add(parent, tag, className, text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

export function post(url, fields, signal) {
  return fetch(url, { method: 'POST', body: new URLSearchParams(fields), signal });
}
