// Runs before JupyterLite has loaded, so that Python starts on another core while the notebook is being drawn.

import { ROOT } from "./storage.js";

export const SERVICE_WORKER = new URL("service-worker.js?enableCache=false", ROOT).href;

// Python can keep files only if the service worker has the page before the kernel's worker is made.
export const keepsFiles = startServiceWorker().then(
  () => true,
  () => false,
);

if (location.pathname.startsWith(`${ROOT.pathname}notebooks/`)) keepsFiles.then(startKernel);

async function startServiceWorker() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller?.scriptURL === SERVICE_WORKER) return;
  const controlled = new Promise((resolve, reject) => {
    serviceWorker.addEventListener("controllerchange", resolve);
    setTimeout(reject, 30_000);
  });
  (await serviceWorker.register(SERVICE_WORKER)).active?.postMessage("claim");
  await controlled;
}

// The first time that JupyterLite makes a worker for a kernel, it gets this one. application.py writes kernel.js.
function startKernel() {
  const Usual = Worker;
  const started = new Worker(new URL("kernel.js", import.meta.url), { type: "module" });
  window.Worker = new Proxy(Usual, {
    construct(_, values) {
      if (!String(values[0]).includes("comlink.worker")) return new Usual(...values);
      window.Worker = Usual;
      return started;
    },
  });
}
