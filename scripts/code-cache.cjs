// Runs a command of the quick bundle, and saves the bytecode of all that it used. It runs under plain Node,
// because V8 accepts bytecode only under the flags that made it.
const { writeFileSync } = require('node:fs');
const { CODE_CACHE, start } = require('../dist/quick/start.cjs');

const script = start();
process.on('exit', () => writeFileSync(CODE_CACHE, script.createCachedData()));
