// page.js as a JupyterLab extension. JupyterLite waits for `get` before it starts, and so before it opens a file.
{
  const page = import(new URL("page.js", document.currentScript.src));
  (window._JUPYTERLAB ??= {}).gametree = {
    init() {},
    async get() {
      const { prepare, activate } = await page;
      await prepare();
      return () => ({ id: "gametree:page", autoStart: true, activate });
    },
  };
}
