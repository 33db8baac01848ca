// Preloaded into the program. It is killed just before its rename number KILL_AT.
const fs = require('node:fs');

const { renameSync } = fs;
let left = Number(process.env.KILL_AT);
fs.renameSync = (...paths) => {
  left -= 1;
  if (left === 0) process.kill(process.pid, 'SIGKILL');
  return renameSync(...paths);
};
require('node:module').syncBuiltinESMExports();
