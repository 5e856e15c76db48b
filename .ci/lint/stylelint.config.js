import stylelint from "stylelint";

// A browser that lacks one of these ignores it, and the page works as well.
const HARMLESS = [
  "at-rules.page",
  "properties.resize",
  "properties.scrollbar-gutter",
  "properties.scrollbar-width",
  "properties.text-wrap",
];
// Safari 16.4 or Chrome 117 reads these only with the prefix.
const PREFIXED = /^(backdrop-filter|hyphens|mask|print-color-adjust|text-size-adjust|user-select)/;

const ruleName = "browsers/webkit-prefix";
const prefixRule = stylelint.createPlugin(ruleName, () => (root, result) => {
  root.walkDecls(PREFIXED, (node) => {
    if (!node.parent.some((other) => other.prop === `-webkit-${node.prop}`)) {
      stylelint.utils.report({ ruleName, result, node, message: `Add -webkit-${node.prop}.` });
    }
  });
});

export default {
  plugins: ["stylelint-browser-compat", prefixRule],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    // What that plugin does not see.
    [ruleName]: true,
    "function-disallowed-list": ["light-dark"],
    "max-nesting-depth": 0,
  },
};
