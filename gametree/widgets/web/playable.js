// Plays a game from the table that Python worked out (see playable.py). No move is chosen here.

function render({ model, el }) {
  const sides = '<div class="gt-sides"><div></div><div class="gt-wide"><p class="gt-say" role="status"></p></div></div>';
  const { root, one, all } = mount({ model, el }, "panel", model.get("bar") + sides);
  const chosen = { robo: model.get("robo"), you: model.get("you") };
  let game = [0]; // the rows of the table so far
  const row = () => model.get("tables")[chosen.robo][chosen.you][game.at(-1)];

  function show() {
    one(".gt-sides > div").innerHTML = row().board.map((piece) => model.get("pieces")[piece]).join("");
    one(".gt-say").textContent = row().say;
    one("[data-do=undo]").setAttribute("aria-disabled", game.length === 1);
    for (const button of all("[aria-pressed]"))
      button.setAttribute("aria-pressed", chosen[button.dataset.do] === JSON.parse(button.dataset.is)[0]);
  }

  function press({ dataset }) {
    const [value] = JSON.parse(dataset.is);
    const next = row().onward[`${dataset.do} ${value}`];
    if (next !== undefined) game.push(next);
    else if (dataset.do === "undo") game.pop();
    else game = [0];
    if (dataset.do in chosen) chosen[dataset.do] = value;
    show();
    all("button").find((button) => button.dataset.do === dataset.do && button.dataset.is === dataset.is)?.focus();
  }

  listen(root, press, () => false);
  show();
}
