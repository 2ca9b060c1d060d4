export default {
  extends: "stylelint-config-standard",
  // A board's rules are grouped by what they draw, and most of them never meet on one element.
  rules: { "no-descending-specificity": null },
};
