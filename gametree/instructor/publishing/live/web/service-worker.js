// JupyterLite's service worker carries Python's reading and writing of files to the browser's storage.
importScripts("build/service-worker.js");

// A page that was reloaded with Shift held down has no service worker until it asks for one.
addEventListener("message", (event) => event.waitUntil(clients.claim()));
