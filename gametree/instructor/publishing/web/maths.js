// MathJax's settings. Its menu would fetch more of it, and deck.js says when to typeset.
window.MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
  options: { enableMenu: false, ignoreHtmlClass: "gt" },
  svg: { fontCache: "none" },
  startup: { typeset: false },
};
