// Python for the site's plain pages. A message names a function of on_page.py, and gives its arguments.
// Python works on a copy of the saved files, and what it changes there is saved afterwards.

import { loadPyodide } from "../../python/python.js";
import { ROOT, appendLines, bytesOf, isLog, modelOf, saveUnlessChanged, savedFiles } from "./storage.js";

const FOLDER = "/course/";
const decode = (bytes) => new TextDecoder().decode(bytes);

const started = Promise.all([
  loadPyodide({ packages: ["gametree", "lazy-loader"] }),
  fetch(new URL("python/on_page.py", ROOT), { cache: "no-cache" }).then((response) => response.text()),
]).then(([python, source]) => {
  python.runPython(source);
  python.globals.get("start")();
  return python;
});

const jobs = {
  ready: () => started.then(() => true),
  check: (exercise, answer) => withFiles((python) => python.globals.get("check")(exercise, answer).toJs()),
  progress: (chapter) => withFiles((python) => python.globals.get("progress")(chapter)),
  async load(file) {
    const name = file.name.replaceAll("/", "-");
    (await started).FS.writeFile(`/tmp/${name}`, new Uint8Array(await file.arrayBuffer()));
    return withFiles((python) => python.globals.get("load")(name), () => true);
  },
  async update(path) {
    const newer = await (await fetch(new URL(`files/${path}`, ROOT), { cache: "no-cache" })).text();
    return withFiles((python) => python.globals.get("update")(path, newer), (other) => other === path);
  },
};

onmessage = async ({ data: [job, ...values] }) => {
  try {
    postMessage({ result: await jobs[job](...values) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};

async function withFiles(run, isNeeded = isLog) {
  const python = await started;
  const models = await savedFiles(isNeeded);
  const { FS } = python;
  for (const path of filesIn(FS, "")) FS.unlink(FOLDER + path);
  for (const model of models) {
    FS.mkdirTree(FOLDER + model.path.replace(/[^/]*$/, ""));
    FS.writeFile(FOLDER + model.path, bytesOf(model));
  }
  const before = new Map(models.map((model) => [model.path, model]));
  const result = run(python);
  for (const path of filesIn(FS, "")) {
    const bytes = FS.readFile(FOLDER + path);
    const old = before.get(path);
    const [was, is] = [old ? decode(bytesOf(old)) : "", decode(bytes)];
    if (old && was === is) continue;
    if (isLog(path)) await appendLines(path, is.slice(was.length));
    else await saveUnlessChanged(modelOf(path, bytes), old?.last_modified);
  }
  return result;
}

function filesIn(FS, folder) {
  const paths = FS.readdir(FOLDER + folder).flatMap((name) => (name.startsWith(".") ? [] : folder + name));
  return paths.flatMap((path) => (FS.isDir(FS.stat(FOLDER + path).mode) ? filesIn(FS, `${path}/`) : path));
}
