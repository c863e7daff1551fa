"""What Pyodide, the browser's Python, must be told: when to look at the clock, and where its stack and memory end."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

STACK = 108_000  # bytes of C stack: about 200 calls through generators, lambdas or caches. Chromium bears 300
MAX_RECURSION = 1_500  # a longer traceback could overflow the browser's stack as it is freed
MEGABYTES = 512  # for all of Python, while a job runs. A tablet may close a page that takes more

# Python reads its "interrupt buffer" every few steps, and takes what it finds for the number of a signal.
# Its memory can only grow, so a limit is a refusal to grow, which Python sees as a MemoryError.
WATCH = """(pyodide, most) => {
  const memory = WebAssembly.Memory.prototype, grow = memory.grow, before = pyodide._module.Py_EmscriptenSignalBuffer;
  let reads = 0, due = 0;
  return () => {
    const size = pyodide._module.HEAP8.length;
    if (size > most) most = size * 1.25;
    memory.grow = function (pages) {
      if (this.buffer.byteLength + pages * 65536 > most) throw new RangeError();
      return grow.call(this, pages);
    };
    pyodide.setInterruptBuffer({
      get 0() {
        if (++reads % 16 || Date.now() < due) return 0;
        due = Date.now() + 10;
        return 14; // SIGALRM
      },
      set 0(_) {},
    });
    return () => {
      memory.grow = grow;
      pyodide.setInterruptBuffer(before);
    };
  };
}"""

_set_recursion_limit = sys.setrecursionlimit


def guard_recursion() -> None:
    """Make endless recursion a RecursionError. Otherwise it overflows the browser's own stack, which ends Python.

    Python watches a stack of its own, which is far larger than the browser's, so it is told that this is small.
    """
    module: Any = import_module("pyodide_js")._module
    top = module._emscripten_stack_get_base()
    module._PyUnstable_ThreadState_SetStackProtection(module._PyThreadState_Get(), top - STACK, STACK)
    vars(sys)["setrecursionlimit"] = lambda limit: _set_recursion_limit(min(limit, MAX_RECURSION))


@contextmanager
def watch() -> Iterator[None]:
    """In here, the alarm signal comes a hundred times a second, and memory is limited."""
    guard_recursion()
    stop = _start_watching()()
    try:
        yield
    finally:
        stop()


@cache
def _start_watching() -> Any:
    return import_module("pyodide.code").run_js(WATCH)(import_module("pyodide_js"), MEGABYTES * 2**20)
