declare function loadAjv(): typeof import('ajv').Ajv;
export = loadAjv;
