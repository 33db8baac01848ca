export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --text: #1c2128; --dim: #59636e; --line: #d9dee4; --sunk: #f0f2f5;
  --good: #116329; --good-bg: #dafbe1; --bad: #b3202b; --bad-bg: #ffebe9; --wait: #7d4e00; --wait-bg: #fff3c4;
  --link: #0b5cd5;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1117; --card: #151b23; --text: #e6edf3; --dim: #9da7b3; --line: #30363d; --sunk: #1f2630;
    --good: #56d364; --good-bg: #12301d; --bad: #ff8a82; --bad-bg: #3c1719; --wait: #e3b341; --wait-bg: #342a10;
    --link: #6cb0ff;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 1000px; margin: 0 auto; padding: 32px 16px 64px; }
h1 { margin: 0 0 4px; font-size: 28px; }
h2 { margin: 36px 0 10px; font-size: 19px; }
h3 { margin: 0; font-size: 16px; }
a { color: var(--link); text-decoration: none; }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-top: 16px; }
code, pre { font: 12.5px/1.55 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
pre { margin: 0; padding: 10px 14px; background: var(--sunk); white-space: pre-wrap; max-height: 480px; overflow: auto; }
.dim { color: var(--dim); font-weight: 400; }
.card { margin-bottom: 14px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; overflow: hidden; }
.card > * + * { border-top: 1px solid var(--line); }
.part, summary { padding: 9px 14px; }
summary { cursor: pointer; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 10px; margin: 20px 0 0; }
.figures div { padding: 10px 14px; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.figures dt { color: var(--dim); font-size: 13px; }
.figures dd { margin: 0; font-size: 22px; font-weight: 600; }
.tag { display: inline-block; padding: 1px 9px; border-radius: 12px; background: var(--sunk); font-size: 12.5px; font-weight: 600; }
h1 .tag { font-size: 15px; vertical-align: middle; }
.good { color: var(--good); background: var(--good-bg); }
.bad { color: var(--bad); background: var(--bad-bg); }
.wait { color: var(--wait); background: var(--wait-bg); }
.prose > :first-child { margin-top: 4px; }
.prose > :last-child { margin-bottom: 0; }
.prose .heading { margin: 12px 0 4px; font-weight: 600; }
.prose :not(pre) > code { padding: 1px 5px; border-radius: 4px; background: var(--sunk); }
.diff { padding: 6px 0; background: none; }
.diff span { display: block; min-height: 1.55em; padding: 0 14px; }
.timeline { padding: 6px 0; list-style: none; }
.timeline li { display: grid; grid-template-columns: 44px 1fr; gap: 12px; padding: 3px 14px; border: 0; }
.timeline time { color: var(--dim); font-size: 13px; text-align: right; font-variant-numeric: tabular-nums; }
.timeline .step { margin: 4px 0; padding-block: 6px; background: var(--sunk); font-weight: 600; }
.timeline .decision > div { padding-left: 14px; border-left: 2px solid var(--line); font-size: 14px; }
.timeline .decision time { visibility: hidden; }
.timeline .model > div { font-size: 14px; font-style: italic; }
@media (min-width: 700px) {
  .timeline .decision > div { display: flex; }
  .kind { display: inline-block; flex: none; min-width: 215px; }
  .item { display: inline-block; min-width: 34px; }
}
.card.scrolls { overflow-x: auto; overflow-wrap: normal; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 7px 14px; text-align: left; }
th { color: var(--dim); font-size: 13px; }
td { border-top: 1px solid var(--line); }
.number { text-align: right; font-variant-numeric: tabular-nums; }
`;
