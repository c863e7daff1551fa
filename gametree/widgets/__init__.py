"""Things to click. Python works everything out; the browser only replays it."""
