// For all the project's JavaScript: `make lint-js`.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      "eqeqeq": "error",
      "max-len": ["error", { code: 120 }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["tools/replay/**", "tools/playground/**"], languageOptions: { globals: globals.browser } },
  { files: ["tools/build/**"], languageOptions: { globals: globals.node } },
  // Tests run in Node, and send functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // The replay's files are joined into one script and share their top-level names, which tsc checks.
  {
    files: ["tools/replay/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
