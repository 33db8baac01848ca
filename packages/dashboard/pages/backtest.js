// Filters and sorts the commits of a backtest.
const filters = document.querySelector('#filters');
const list = document.querySelector('#commits');
const commits = [...list.children];

filters.addEventListener('submit', (event) => event.preventDefault());
filters.addEventListener('input', () => {
  const { words, outcome, order } = Object.fromEntries(new FormData(filters));
  for (const commit of commits) {
    const text = [...commit.querySelectorAll('summary, .points')]
      .map((part) => part.textContent.toLowerCase())
      .join(' ');
    commit.hidden = !commit.dataset.outcome.startsWith(outcome) || !text.includes(words.trim().toLowerCase());
  }
  list.append(...commits.toSorted((one, other) => one.dataset[order] - other.dataset[order]));
  document.querySelector('#count').textContent =
    `${commits.filter(({ hidden }) => !hidden).length} of ${commits.length} commits`;
});
