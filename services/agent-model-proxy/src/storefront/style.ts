export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --line: #e2e5ea; --text: #171b22; --soft: #5c6573;
  --good: #17754f; --low: #a35408; --empty: #c2362f; --accent: #3560c4; --bar: #7f9ee6; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0e1116; --card: #171b22; --line: #2a303a; --text: #e9ecf1; --soft: #9aa4b2;
    --good: #56d3a0; --low: #f0b152; --empty: #ff8b84; --accent: #8fb0ff; --bar: #4a69b3; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif; }
main { max-width: 960px; margin: 0 auto; padding: 48px 20px; display: grid; gap: 16px; }
main > * { min-width: 0; }
h1, h2, p, dl, dd, ul, ol { margin: 0; padding: 0; }
ul, ol { list-style: none; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
h1 { font-size: 32px; line-height: 1.2; letter-spacing: -.02em; overflow-wrap: anywhere; }
h1 a { color: inherit; }
h2 { font-size: 16px; }
header { display: flex; flex-wrap: wrap; gap: 16px; align-items: center; justify-content: space-between;
  margin-bottom: 12px; }
header div { display: grid; gap: 6px; }
.eyebrow { font-size: 12px; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; color: var(--accent); }
.soft, dt, th, footer { color: var(--soft); }
.button { background: var(--text); color: var(--card); font-weight: 600; padding: 10px 18px; border-radius: 8px; }
section, .figures > div { background: var(--card); border: 1px solid var(--line); border-radius: 12px; padding: 20px; }
section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; align-content: start; }
.heading { display: flex; flex-wrap: wrap; gap: 4px 12px; justify-content: space-between; align-items: center; }
.figures, .pair { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(min(240px, 100%), 1fr)); }
.figure { font-size: 32px; font-weight: 650; letter-spacing: -.02em; font-variant-numeric: tabular-nums; }
dt, .note, footer { font-size: 13px; }
.good { color: var(--good); } .low { color: var(--low); } .empty { color: var(--empty); }
.chart { display: grid; grid-template-columns: auto 1fr; gap: 6px 10px; font-size: 12px; color: var(--soft); }
.chart svg { width: 100%; height: 170px; overflow: visible; }
.chart line { stroke: var(--line); }
.chart rect { fill: var(--bar); }
.chart rect:hover, .chart rect:last-of-type { fill: var(--accent); }
.amounts, .dates { display: flex; justify-content: space-between; }
.amounts { flex-direction: column; text-align: right; margin: -9px 0; }
.dates { grid-column: 2; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px; }
th { font-size: 12px; font-weight: 500; text-align: left; }
th, td { padding: 8px 12px 8px 0; }
td { border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.number { text-align: right; padding: 8px 0 8px 12px; white-space: nowrap; }
.state { white-space: nowrap; }
.state::before { content: ""; display: inline-block; width: 7px; height: 7px; margin: 0 7px 1px 0; border-radius: 50%;
  background: currentColor; }
.names { display: flex; flex-wrap: wrap; gap: 8px; }
.names a { display: block; padding: 3px 12px; border: 1px solid var(--line); border-radius: 99px; font-size: 14px; }
code { display: block; padding: 10px 12px; border-radius: 8px; background: var(--page); overflow-wrap: anywhere;
  font: 12px/1.5 ui-monospace, Menlo, "Liberation Mono", monospace; user-select: all; }
footer { text-align: center; margin-top: 12px; }
@media (max-width: 600px) { main { padding: 28px 14px; } h1, .figure { font-size: 26px; } .wide { display: none; } }
`;
