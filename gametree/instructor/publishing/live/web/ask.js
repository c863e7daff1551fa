// Asking worker.js to do a job, one at a time. A job that does not end is ended, and the next gets a new worker.

const SECONDS = 30; // for a job, once Python has started
const NOT_STARTED = "The checker could not be loaded. Check your connection, and try again.";
const TOO_LONG = `That took more than ${SECONDS} seconds, so it was stopped. Try again, or try a simpler answer.`;
const FAILED = "Something went wrong in the checker. Reload the page, and try again.";

let worker = null;
let last = Promise.resolve();

// The job's result. A failure has a message that is fit for the student.
export function ask(...job) {
  const result = last.then(async () => {
    try {
      if (!worker) {
        worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        await send(["ready"], NOT_STARTED);
      }
      return await send(job, FAILED, SECONDS);
    } catch (error) {
      worker?.terminate();
      worker = null;
      throw error;
    }
  });
  last = result.catch(() => {});
  return result;
}

function send(job, failure, seconds) {
  let timer;
  return new Promise((resolve, reject) => {
    const fail = (cause) => {
      console.warn(cause);
      reject(new Error(failure));
    };
    worker.onmessage = ({ data }) => ("error" in data ? fail(data.error) : resolve(data.result));
    worker.onerror = fail;
    if (seconds) timer = setTimeout(() => reject(new Error(TOO_LONG)), seconds * 1000);
    worker.postMessage(job);
  }).finally(() => clearTimeout(timer));
}
