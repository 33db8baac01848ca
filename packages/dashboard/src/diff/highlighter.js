// In JavaScript, because highlight.js's types would bring the browser's globals into all of our code.
import { common, createLowlight } from 'lowlight';

export const highlighter = createLowlight(common);
highlighter.registerAlias({ xml: ['vue', 'svelte', 'hbs'], ini: ['cfg'], python: ['pyi'] });
