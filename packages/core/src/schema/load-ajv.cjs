// CommonJS, because only `require` loads a package on first use and at once.
module.exports = () => require('ajv').Ajv;
