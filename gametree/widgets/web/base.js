// What every widget shares. Python puts this file before the widget's own.

// Fill `el` with a widget's markup, followed by the line on which its stars are announced.
function mount({ model, el }, kind, markup) {
  const root = Object.assign(document.createElement("div"), { className: `gt gt-${kind}`, tabIndex: -1 });
  root.innerHTML = `<p class="gt-progress" aria-live="polite"></p>${markup}<p class="gt-star" aria-live="polite"></p><style></style>`;
  el.replaceChildren(root);
  const one = (selector) => root.querySelector(selector);
  const all = (selector) => [...root.querySelectorAll(selector)];
  const showStar = () => (one(".gt-star").textContent = model.get("star") ?? "");
  root.lastChild.textContent = model.get("extra_style") ?? "";
  model.on("change:star", showStar);
  model.on("msg:custom", ({ progress }) => (one(".gt-progress").textContent = progress));
  showStar();
  return { root, one, all };
}

// Call `press(control)` on a click, Enter or Space, and `key(event)` on any other key, which says if it used it.
// The keys that are used go no further, because JupyterLab has its own meanings for them.
function listen(root, press, key) {
  function pressed(target) {
    const control = target.closest("button, [role=button]");
    if (control && control.getAttribute("aria-disabled") !== "true") press(control);
    return control;
  }
  root.addEventListener("click", (event) => pressed(event.target));
  root.addEventListener("keydown", (event) => {
    if (event.shiftKey && event.key.length > 1) return;
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const { enter } = event.target.dataset; // in a text box, the action that Enter stands for
    if (enter && event.key === "Enter") pressed(root.querySelector(`button[data-do="${enter}"]`));
    else if (event.target.matches("input[type=text], textarea")) return;
    else if (!(["Enter", " "].includes(event.key) && pressed(event.target)) && !key(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

// Let a deck of slides move a stepper by `go(step)`. The stepper calls the result to say where it stands.
function offerSteps(root, go) {
  root.addEventListener("gt-go", ({ detail }) => go(detail));
  return (at, last) => {
    Object.assign(root.dataset, { at, last });
    root.dispatchEvent(new Event("gt-step"));
  };
}

// With no kernel, a plain object stands in for the widget's model.
function replay(el, values) {
  const listeners = {};
  const model = {
    get: (name) => values[name],
    set(name, value) {
      values[name] = value;
      listeners[`change:${name}`]?.();
    },
    on: (event, listener) => (listeners[event] = listener),
    save_changes() {},
    send() {},
  };
  render({ model, el });
}

export default { render };
