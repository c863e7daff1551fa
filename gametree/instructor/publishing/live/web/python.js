// Starts Python in a web worker, for JupyterLite's kernel or for any page:
//
//   const { loadPyodide } = await import(".../run/python/python.js");
//   const python = await loadPyodide({ packages: ["gametree"] });
//
// `packages` are fetched at once. Any other on the site is fetched when Python first imports it.
// In Python, `gametree_viz.render(dot, format)` is Graphviz, and returns text.

import { loadPyodide as loadBarePyodide } from "./pyodide.mjs";

const HERE = new URL(".", import.meta.url).href;

let early = null;

// Start now, and run some imports. The next call of `loadPyodide` gets this Python.
export function startEarly(packages, imports) {
  early = start({ packages }).then((pyodide) => {
    pyodide.runPython(imports, { globals: pyodide.toPy({}) });
    return pyodide;
  });
}

export const loadPyodide = (options = {}) => early?.catch(() => start(options)) ?? start(options);

async function start({ packages = [], ...options }) {
  const graphviz = import("./viz.js").then((viz) => viz.instance());
  const [lock, setUp] = await Promise.all([latest("pyodide-lock.json").then(JSON.parse), latest("in_browser.py")]);
  const pyodide = await loadBarePyodide({
    ...options,
    indexURL: HERE,
    packageBaseUrl: HERE,
    lockFileContents: lock,
    packages: packages.filter((name) => name in lock.packages),
  });
  const viz = await graphviz;
  pyodide.registerJsModule("gametree_viz", { render: (dot, format) => viz.renderString(dot, { format }) });
  fetchOnImport(pyodide, Object.values(lock.packages), setUp);
  return pyodide;
}

function fetchOnImport(pyodide, packages, setUp) {
  const byModule = new Map(packages.flatMap((entry) => entry.imports.map((module) => [module, entry])));
  function unpackWheel(module, extractDir) {
    const { name, file_name } = byModule.get(module);
    const wheel = fetchNow(HERE + file_name);
    if (!wheel) return false;
    pyodide.unpackArchive(wheel, "zip", { extractDir });
    pyodide.loadedPackages[name] = "default channel"; // or a later `import` in a cell would load it again
    return true;
  }
  const globals = pyodide.toPy({});
  pyodide.runPython(setUp, { globals, filename: "in_browser.py" });
  globals.get("set_up")((module) => byModule.has(module), unpackWheel);
}

async function latest(name) {
  const response = await fetch(HERE + name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url} answers with error ${response.status}.`);
  return response.text();
}

// An import cannot wait for a promise, but a worker may block on a request.
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}
