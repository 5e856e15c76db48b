// A browser that lacks one of these ignores it, and the page works as well.
const HARMLESS = [
  "at-rules.page",
  "properties.resize",
  "properties.scrollbar-gutter",
  "properties.scrollbar-width",
  "properties.text-wrap",
];
// Write these with -webkit-: Safari 16.4 or Chrome 117 reads no other form.
const PREFIXED = [/^mask/, /^text-size-adjust/, /^user-select/];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, partialImplementation: true } }],
    // What the plugin does not see.
    "property-disallowed-list": PREFIXED,
    "function-disallowed-list": ["light-dark"],
    "max-nesting-depth": 0,
  },
};
