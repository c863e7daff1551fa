// Two repairs to the theme.

// It marks its own menus as the main content too, and the snippets of a search would quote them.
addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  Search.htmlToText = (html, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    article.querySelectorAll(".headerlink, .cell_output, .gt-run, script, style").forEach((part) => part.remove());
    return ((anchor && article.querySelector(`[id="${anchor.slice(1)}"]`)) || article).textContent;
  };
});

// It leaves a page's contents open, over the section that has just been chosen.
addEventListener("click", ({ target }) => target.closest("dialog a[href^='#']")?.closest("dialog").close(), true);
