// Precompiles each `templates/*.hbs` into `src/generated/templates.ts` beside it. Plain JavaScript, as the build needs its output.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Handlebars from 'handlebars';

const packages = ['packages', 'services'].flatMap((top) => readdirSync(top).map((name) => `${top}/${name}`));

for (const folder of [...packages, 'bench'].filter((one) => existsSync(`${one}/templates`))) {
  const templates = readdirSync(`${folder}/templates`).map((file) => {
    const [name, kind] = file.split('.');
    const source = readFileSync(`${folder}/templates/${file}`, 'utf8');
    return [JSON.stringify(name), Handlebars.precompile(source, { noEscape: kind !== 'html', preventIndent: true })];
  });
  const type = `Record<${templates.map(([name]) => name).join(' | ')}, object>`;
  const code = `// @ts-nocheck\nexport const TEMPLATES: ${type} = {\n${templates.map((entry) => entry.join(': ')).join(',\n')}\n};\n`;
  mkdirSync(`${folder}/src/generated`, { recursive: true });
  writeFileSync(`${folder}/src/generated/templates.ts`, code);
}
