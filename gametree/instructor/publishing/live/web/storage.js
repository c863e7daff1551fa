// The files that a student has saved. JupyterLite keeps them in IndexedDB, and any page of the site can use them.
// A saved file is a model of Jupyter's contents API, under its path, and hides the site's file of that path.

export const ROOT = new URL("../../", import.meta.url); // the site's `run` folder
const DATABASE = `JupyterLite Storage - ${ROOT.pathname}`;
const STORE = "files";

export const savedFile = (path) => transact("readonly", (store) => store.get(path));
export const savedFiles = () => transact("readonly", (store) => store.getAll());

// Replace a saved file, or undefined, with what `change` makes of it. No other tab can come between.
export function updateFile(path, change) {
  return transact("readwrite", (store) => {
    const request = store.get(path);
    request.onsuccess = () => {
      const model = change(request.result);
      if (model) store.put(model, path);
      else store.delete(path);
    };
    return request;
  });
}

// The model of a notebook, given as an object, or of a text file.
export function fileModel(path, content) {
  const now = new Date().toISOString();
  const isText = typeof content === "string";
  return {
    ...(isText ? { type: "file", format: "text" } : { type: "notebook", format: "json" }),
    mimetype: isText ? "text/plain" : "application/json",
    name: path.split("/").pop(),
    size: new Blob([isText ? content : JSON.stringify(content)]).size,
    ...{ path, content, created: now, last_modified: now, writable: true },
  };
}

// The text of a saved file. One that Python wrote may be in base64.
export function textOf({ format, content }) {
  if (format === "base64") return new TextDecoder().decode(Uint8Array.from(atob(content), (c) => c.charCodeAt(0)));
  return format === "json" ? JSON.stringify(content) : content;
}

// Whether a notebook's cells differ from those that the site gave out. contents.py makes the checksum.
export async function isEdited(notebook) {
  const cells = notebook.cells.map((cell) => `${cell.cell_type}\0${[cell.source].flat().join("")}\0`).join("");
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(cells)));
  const checksum = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return checksum !== notebook.metadata.gametree_edition;
}

async function transact(mode, ask) {
  let database = await open();
  if (!database.objectStoreNames.contains(STORE)) {
    database.close();
    database = await open(database.version + 1);
  }
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close()); // an open connection would block JupyterLite from adding its own stores
}

function open(version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, version);
    request.onupgradeneeded = () => {
      if (!request.result.objectStoreNames.contains(STORE)) request.result.createObjectStore(STORE);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
