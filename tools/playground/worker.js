// Runs the dodo command, compiled to WebAssembly, away from the page, so that a script that never
// ends can be stopped. Each job gets a new instance, whose only files are those of the job.

/**
 * What the page asks for.
 * @typedef {object} Job
 * @property {Record<string, string | Uint8Array<ArrayBuffer>>} files by path
 * @property {string[]} [command] the words after `dodo`
 * @property {string} [call] else a function of editing.c
 * @property {number} [limit] how many bytes of output to pass on before keeping only the end
 */

/**
 * How a job ended. The status is the command's, or -1 if it was stopped or broke down.
 * `written` has the files that it added to its folder.
 * @typedef {{status: number, written: Record<string, Uint8Array<ArrayBuffer>>}} Ending
 */

/** @typedef {"stdout" | "stderr" | "page"} Stream the last is for the page's own remarks */

/**
 * Emscripten's loader, which tools/build/playground.js puts in front of this file.
 * @type {(settings: object) => Promise<any>}
 */
const startDodo = Reflect.get(self, "startDodo");

const STDERR = 2;
const TAIL_BYTES = 8000;

/**
 * Passes on each write at once, since a stopped worker gets no chance to flush. Past the limit that
 * would flood the page, so only the last lines are kept, where an error would be.
 * @param {number} limit
 */
function openOutput(limit) {
  const decoder = new TextDecoder();
  /** @type {{text: string, stream: Stream}[]} */
  const tail = [];
  let size = 0, tailSize = 0;
  return {
    /** @type {(file: {fd: number}, heap: Int8Array, offset: number, length: number) => number} */
    write(file, heap, offset, length) {
      const text = decoder.decode(heap.subarray(offset, offset + length), { stream: true });
      const stream = file.fd === STDERR ? "stderr" : "stdout", room = limit - size;
      if (room > 0 && text) postMessage({ text: text.slice(0, room), stream });
      size += text.length;
      if (size <= limit) return length;
      if (room >= 0) postMessage({ text: "\n[Too much output: only its end will follow.]\n", stream: "page" });
      const kept = text.slice(Math.max(room, 0)).slice(-TAIL_BYTES);
      if (kept) tail.push({ text: kept, stream });
      tailSize += kept.length;
      while (tailSize > TAIL_BYTES) tailSize -= tail.shift()?.text.length ?? 0;
      return length;
    },
    close: () => tail.forEach((piece) => postMessage(piece)),
  };
}

/**
 * @param {Promise<WebAssembly.Module>} program
 * @param {Job} job
 * @param {ReturnType<typeof openOutput>} output
 * @returns {Promise<Ending>}
 */
async function perform(program, job, output) {
  let status = 0;
  const compiled = await program;
  const dodo = await new Promise((resolve, reject) => startDodo({
    /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => object} */
    instantiateWasm: (imports, done) => WebAssembly.instantiate(compiled, imports).then(done, reject),
    // With these set, the streams are no terminals, so there are no colours and no prompts.
    stdin: () => null,
    stdout() {},
    stderr() {},
    /** @type {(code: number, reason: Error) => void} */
    quit(code, reason) {
      status = code;
      throw reason;
    },
  }).then(resolve, reject));
  const { FS } = dodo;
  for (const fd of [1, STDERR]) FS.getStream(fd).stream_ops = { write: output.write };
  FS.mkdir("/files");
  FS.chdir("/files");
  for (const [path, content] of Object.entries(job.files)) {
    FS.mkdirTree("/files/" + path.replace(/[^/]*$/, ""));
    FS.writeFile(path, content);
  }
  try {
    if (job.call) dodo.ccall(job.call);
    else dodo.callMain(job.command);
  } catch (reason) {
    if (Object(reason).name !== "ExitStatus") throw reason;
  }
  /** @type {string[]} */
  const names = FS.readdir(".");
  const added = names.filter((name) => !Object.hasOwn(job.files, name) && FS.isFile(FS.stat(name).mode));
  return { status, written: Object.fromEntries(added.map((name) => [name, FS.readFile(name)])) };
}

// The first message is the WebAssembly, and each later one a job.
onmessage = ({ data: bytes }) => {
  const program = WebAssembly.compile(bytes);
  onmessage = async (/** @type {MessageEvent<Job>} */ { data: job }) => {
    const output = openOutput(job.limit ?? Infinity);
    const ending = await perform(program, job, output).catch((reason) => {
      postMessage({ text: `\nThe run broke down: ${reason?.message}\n`, stream: "page" });
      return { status: -1, written: {} };
    });
    output.close();
    postMessage({ ending });
  };
};

export {};
