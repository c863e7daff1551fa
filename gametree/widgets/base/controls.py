"""Buttons and lines of text as HTML. Every argument that is text stays text."""

import json
from collections.abc import Mapping
from html import escape


def attributes(**values: object) -> str:
    """`aria_label="a"` as ` aria-label="a"`. None is left out, and True and False are written as ARIA has them."""
    texts = {name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in values.items() if v is not None}
    return "".join(f' {name.strip("_").replace("_", "-")}="{escape(text)}"' for name, text in texts.items())


def calls(action: str, *arguments: object) -> str:
    """The attributes that make an element call an action."""
    return attributes(data_do=action, data_is=json.dumps(arguments))


def button(text: str, action: str, *arguments: object, enabled: bool = True, **more: object) -> str:
    """A button. It stays in reach of the keyboard when it is not enabled, so that the focus is never lost."""
    return f"<button{calls(action, *arguments)}{attributes(aria_disabled=not enabled, **more)}>{escape(text)}</button>"


def group(*parts: str, label: str | None = None, class_: str = "") -> str:
    """Controls that belong together."""
    return f"<span{attributes(class_=f'gt-set {class_}', role='group', aria_label=label)}>{''.join(parts)}</span>"


def choice(label: str, options: Mapping[object, str], chosen: object, *action: str, class_: str = "") -> str:
    """Buttons of which one is pressed. Each calls the action with its own key."""
    buttons = (button(text, *action, key, aria_pressed=key == chosen) for key, text in options.items())
    return group(*buttons, label=label, class_=class_)


def step_buttons() -> str:
    """The four buttons of a stepper. Its script says which are enabled."""
    return group(
        button("|‹", "start", aria_label="To the start"),
        button("‹ Back", "back", aria_label="Step back"),
        button("Step ›", "forward", aria_label="Step forward", class_="gt-main"),
        button("›|", "end", aria_label="To the end"),
    )


def box(kind: str, *parts: str) -> str:
    """A bar of controls, the sides of a row, or a wide side."""
    return f'<div class="gt-{kind}">{"".join(parts)}</div>'


def sheet(image: str, width: float, scale: float, *overlays: str, key: object = None) -> str:
    """A picture of this width, with things laid over it that shrink with it."""
    size = f"width: {width * scale:.0f}px; min-width: {width * 0.7:.0f}px; max-width: 100%; "
    size += f"--gt-unit: {100 / width:.5f}cqw"
    return box(
        "picture", f"<div{attributes(class_='gt-sheet', style=size, data_key=key)}>{image}{''.join(overlays)}</div>"
    )


def say(text: str) -> str:
    """The sentence that a screen reader speaks when it changes."""
    return f'<p class="gt-say" role="status">{escape(text)}</p>'


def folded_answer(html: str) -> str:
    """An answer, one click away."""
    return f"<details><summary>Show the answer</summary>{html}</details>"


def note(text: str) -> str:
    """Small print."""
    return f'<p class="gt-note">{escape(text)}</p>'
