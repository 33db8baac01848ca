// Draws docs/simulation.svg from a real run of `simulate`, with the lines that the terminal shows. Build first.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { momentLines, type Span, summaryLines } from '../packages/scenarios/src/report/terminal.ts';
import type { Report } from '../packages/scenarios/src/result.ts';

const PROGRAM = fileURLToPath(new URL('../bin/open-autonomy.js', import.meta.url));
const PICTURE = new URL('../docs/simulation.svg', import.meta.url);
const COLUMNS = 124;
const CELL = { width: 7.8, height: 19 };
const MARGIN = 20;
const COLOURS: Record<Span[1], string> = {
  plain: '#d1d9e0',
  strong: '#ffffff',
  dim: '#8b949e',
  good: '#56d364',
  bad: '#ff8a82',
  wait: '#e3b341',
};

/** Each span is placed on the grid, so that the columns line up in whatever font the reader has. */
function drawLine(line: Span[], row: number): string {
  let column = 0;
  const spans = line.map(([text, style]) => {
    const x = (MARGIN + (column + text.search(/\S|$/)) * CELL.width).toFixed(1);
    column += [...text].length;
    const content = text.trim().replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return content && `<tspan x="${x}" class="${style}">${content}</tspan>`;
  });
  return `<text y="${MARGIN + (row + 0.75) * CELL.height}">${spans.join('')}</text>`;
}

const output = execFileSync(process.execPath, [PROGRAM, 'simulate', '--json'], { cwd: tmpdir(), encoding: 'utf8' });
const report: Report = JSON.parse(output);
const lines: Span[][] = [
  [['$ open-autonomy simulate', 'strong']],
  [],
  ...report.timeline.flatMap((moment) => momentLines(moment, COLUMNS)),
  ...summaryLines(report),
];
const width = Math.ceil(COLUMNS * CELL.width + 2 * MARGIN);
const height = lines.length * CELL.height + 2 * MARGIN;
const styles = Object.entries(COLOURS).map(([style, colour]) => `.${style}{fill:${colour}}`);
writeFileSync(
  PICTURE,
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">
<title>${report.description} GitHub is simulated and the model scripted.</title>
<style>text{font:13px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace;white-space:pre}.strong{font-weight:700}${styles.join('')}</style>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${lines.map(drawLine).join('\n')}
</svg>
`,
);
