// The page's end of worker.js.
import { element, fromBase64 } from "./common.js";

/** @import { Ending, Job, Stream } from "./worker.js" */
/** @typedef {(text: string, stream: Stream) => void} Listener */

export const STOPPED = -1;

const program = fromBase64(element("wasm").textContent);
const source = URL.createObjectURL(new Blob([element("worker").textContent], { type: "text/javascript" }));

/** A worker that does one job after another. */
export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /** Set while a job runs. @type {((ending: Ending) => void) | undefined} */
  #finish;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Job} job
   * @param {Listener} hear gets the output as it comes
   * @returns {Promise<Ending>}
   */
  run(job, hear) {
    /** @type {Promise<Ending>} */
    const ended = this.#queue.then(() => new Promise((resolve) => {
      const finish = this.#finish = (ending) => {
        this.#finish = undefined;
        resolve(ending);
      };
      if (!this.#worker) {
        this.#worker = new Worker(source);
        this.#worker.postMessage(program);
      }
      this.#worker.onmessage = ({ data }) => (data.ending ? finish(data.ending) : hear(data.text, data.stream));
      this.#worker.onerror = (event) => {
        hear(`The run broke down: ${event.message ?? "this browser starts no worker"}\n`, "page");
        this.stop();
      };
      this.#worker.postMessage(job);
    }));
    this.#queue = ended;
    return ended;
  }

  /**
   * Runs a job for all that it prints.
   * @param {Job} job
   */
  async read(job) {
    let text = "";
    const ending = await this.run(job, (more) => (text += more));
    return { ...ending, text };
  }

  /** Ends the job that is running, if there is one. */
  stop() {
    if (!this.#worker || !this.#finish) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#finish({ status: STOPPED, written: {} });
  }
}
