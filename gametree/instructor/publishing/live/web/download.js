// Downloading a student's work: one notebook, or all of it as a zip of their course folder.

import { zipSync } from "./fflate.js";
import { bytesOf, fileModel, savedWork } from "./storage.js";

const NAME = "gametree-work";

export function downloadNotebook(path, notebook) {
  download(path.split("/").pop(), portable(fileModel(path, notebook)), "application/x-ipynb+json");
}

// Returns whether there was any.
export async function downloadWork() {
  const files = (await savedWork()).map((model) => [`${NAME}/${model.path}`, portable(model)]);
  if (files.length) download(`${NAME}.zip`, zipSync(Object.fromEntries(files)), "application/zip");
  return files.length > 0;
}

// A notebook must name the kernel that an installed Jupyter has.
function portable(model) {
  if (model.type !== "notebook") return bytesOf(model);
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return bytesOf({ ...model, content: { ...model.content, metadata: { ...model.content.metadata, kernelspec } } });
}

function download(name, bytes, type) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
