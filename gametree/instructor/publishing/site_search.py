"""A Sphinx extension for the site: its search finds numbers such as 12.1, and quotes only the text."""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish

NUMBER = r"\d+(?:\.\d+)+"  # of a section or an exercise. Without the letter of a part, so that 6.9 finds 6.9b
# The theme marks its own menus as the main content too, and the snippets would quote them.
SNIPPETS = """addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  Search.htmlToText = (html, anchor) => {
    const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
    article.querySelectorAll(".headerlink, .cell_output, .gt-run, script, style").forEach((part) => part.remove());
    return ((anchor && article.querySelector(`[id="${anchor.slice(1)}"]`)) || article).textContent;
  };
});"""


class NumberedEnglish(SearchEnglish):
    """English in which a number with dots in it is one word, both in the index and in a query."""

    js_splitter_code = rf"function splitQuery(query) {{ return query.match(/{NUMBER}|[\p{{L}}\p{{N}}_]+/gu) ?? []; }}"

    def split(self, input: str) -> list[str]:
        """The words of a text."""
        return re.findall(rf"{NUMBER}|\w+", input)


def setup(app: Sphinx) -> dict[str, Any]:
    """What Sphinx calls."""
    app.add_search_language(NumberedEnglish)
    app.add_js_file(None, body=SNIPPETS)
    return {}
