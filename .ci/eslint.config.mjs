import js from "@eslint/js";

// A browser also has globals such as `name`, `top` and `open`, which would hide a missing import.
const USED = [
  "addEventListener", "atob", "clearTimeout", "DecompressionStream", "document", "getSelection",
  "history", "ImageData", "innerHeight", "location", "navigator", "Option", "print", "Response",
  "scrollBy", "setTimeout", "TextDecoder", "URLSearchParams",
];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: Object.fromEntries(USED.map((name) => [name, "readonly"])) },
    rules: { eqeqeq: "error", "no-duplicate-imports": "error", "prefer-const": "error" },
  },
];
