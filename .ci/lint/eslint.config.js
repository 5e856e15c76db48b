import parser from "@typescript-eslint/parser";
import supported from "./supported.js";

export default [
  {
    files: ["static/js/**/*.js"],
    languageOptions: { parser, parserOptions: { project: "static/jsconfig.json" } },
    plugins: { browsers: { rules: { supported } } },
    rules: {
      "browsers/supported": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.flags=/v/]", message: "The v flag needs Safari 17." },
        {
          selector: "TemplateElement[value.raw=/\\n/]",
          message: "Keep a string on one line: the server strips the start of each line.",
        },
      ],
    },
  },
];
