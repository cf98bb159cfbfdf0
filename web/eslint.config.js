import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      // The type checker knows the globals of browsers and of Node better.
      "no-undef": "off",
      eqeqeq: "error",
      "no-shadow": "error",
      "prefer-const": "error",
      // A user's text must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
