export default {
  extends: "stylelint-config-standard",
  // Programs that were written against a release are never edited.
  ignoreFiles: ["../../crates/released/**"],
  // A board's rules are grouped by what they draw, and most of them never meet on one element.
  rules: { "no-descending-specificity": null },
};
