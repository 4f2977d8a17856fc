const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
  // The scripts of a test bot share their globals, and it is we who call their functions.
  { files: ["tests/bots/**/*.{js,cjs,mjs}"], rules: { "no-undef": "off", "no-unused-vars": "off" } },
  { files: ["tests/bots/javascript/hidden_chance.js"], rules: { "no-constant-condition": "off" } },
  { ignores: ["tests/bots/javascript/utf_16.js"] },
];
