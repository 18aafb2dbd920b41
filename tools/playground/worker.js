// Runs the dodo command, compiled to WebAssembly, away from the page, so that a script that never
// ends can be stopped. Each job gets a new instance, whose only files are those of the job.

/**
 * What the page asks for.
 * @typedef {object} Job
 * @property {Record<string, string | Uint8Array>} files by path
 * @property {string[]} [command] the words after `dodo`
 * @property {[string, ...(string | number)[]]} [call] else a function of editing.c and its arguments
 * @property {string} [collect] a file to send back, if the job writes it
 * @property {number} [limit] how many bytes of output to pass on before keeping only the end
 */

/**
 * How a job ended. The status is the command's, or -1 if it was stopped or broke down.
 * @typedef {{status: number, collected?: Uint8Array<ArrayBuffer>}} Ending
 */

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
  /** @type {{text: string, isError: boolean}[]} */
  const tail = [];
  let size = 0, tailSize = 0;
  return {
    /** @type {(stream: {fd: number}, heap: Int8Array, offset: number, length: number) => number} */
    write(stream, heap, offset, length) {
      const text = decoder.decode(heap.subarray(offset, offset + length), { stream: true });
      const isError = stream.fd === STDERR, room = limit - size;
      if (room > 0 && text) postMessage({ text: text.slice(0, room), isError });
      size += text.length;
      if (size <= limit) return length;
      if (room >= 0) postMessage({ text: "\n[Too much output: only its end will follow.]\n", isError: true });
      const kept = text.slice(Math.max(room, 0)).slice(-TAIL_BYTES);
      if (kept) tail.push({ text: kept, isError });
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
    const [name, ...values] = job.call ?? [];
    if (name) dodo.ccall(name, null, values.map((value) => typeof value), values);
    else dodo.callMain(job.command);
  } catch (reason) {
    if (Object(reason).name !== "ExitStatus") throw reason;
  }
  const isWritten = job.collect && FS.analyzePath(job.collect).exists;
  return { status, collected: isWritten ? FS.readFile(job.collect) : undefined };
}

// The first message is the WebAssembly, and each later one a job.
onmessage = ({ data: bytes }) => {
  const program = WebAssembly.compile(bytes);
  onmessage = async (/** @type {MessageEvent<Job>} */ { data: job }) => {
    const output = openOutput(job.limit ?? Infinity);
    const ending = await perform(program, job, output).catch((reason) => ({ status: -1, reason }));
    output.close();
    if ("reason" in ending) postMessage({ text: `\nThe run broke down: ${ending.reason?.message}\n`, isError: true });
    postMessage({ ending: "reason" in ending ? { status: -1 } : ending });
  };
};

export {};
