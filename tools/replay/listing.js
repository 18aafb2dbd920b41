// The code that ran, as its author wrote it: source where there is any, and else disassembly.

/**
 * @typedef {object} Line
 * @property {number} file
 * @property {string} place its number, or its offset in a compiled script
 * @property {string} text
 * @property {Instruction[]} instructions those that it compiles to
 * @property {boolean} hasRun
 *
 * @typedef {{line?: Line, instruction?: Instruction, note?: string}} ListingRow
 */

/** @param {{offset: number}} instruction */
function offsetText({ offset }) {
  return `0x${offset.toString(16).toUpperCase()}`;
}

class Listing {
  /** @param {Game} game */
  constructor({ files, code, forms }) {
    this.paths = files.map(({ name }) => name);
    this.names = files.map(({ name }) => name.replace(/.*[/\\]/, ""));
    /** Each file's lines. @type {Line[][]} */
    this.files = files.map(({ text }, file) =>
      (text?.trimEnd().split(/\r\n|\n|\r/) ?? []).map((words, i) => (
        { file, place: String(i + 1), text: words, instructions: [], hasRun: false }
      )),
    );
    /** @type {Map<string, {line: Line, instruction: Instruction}>} */
    this.instructions = new Map();
    for (const instruction of code.toSorted((a, b) => a.offset - b.offset)) this.add(instruction);
    for (const form of forms.filter(({ is }) => is === "instruction")) {
      const found = this.find(form);
      form.text = found?.instruction.text ?? "";
      if (found) found.line.hasRun = true;
    }
  }

  /** @param {Instruction} instruction */
  add(instruction) {
    const { file, offset, text } = instruction;
    let line = this.lineAt(instruction);
    if (!line) {
      line = { file, place: offsetText(instruction), text, instructions: [], hasRun: false };
      this.files[file].push(line);
    }
    line.instructions.push(instruction);
    this.instructions.set(`${file} ${offset}`, { line, instruction });
  }

  /**
   * @param {{file?: number, line?: number}} place
   * @returns {Line | undefined}
   */
  lineAt({ file = -1, line = 0 }) {
    return this.files[file]?.[line - 1];
  }

  /**
   * The first line that a Lua error names, of those that the page has. Such an error is only a text.
   * @param {string} report
   */
  lineIn(report) {
    const places = [...report.matchAll(/^(?: +called from )?(.+?):(\d+)(?::|$)/gm)];
    return places.map(([, path, line]) => this.lineAt({ file: this.paths.indexOf(path), line: +line })).find(Boolean);
  }

  /** @param {Form | undefined} form */
  find(form) {
    return form && this.instructions.get(`${form.file} ${form.offset}`);
  }

  /**
   * The line of an opcode, or of the Lua that made an event.
   * @param {Form | undefined} form
   */
  lineOf(form) {
    return form && (this.find(form)?.line ?? this.lineAt(form));
  }

  /**
   * "smuggle.sc:87" or "main.scm+0x8F2".
   * @param {Line} line
   */
  placeOf({ file, place }) {
    return `${this.names[file]}${place.startsWith("0x") ? "+" : ":"}${place}`;
  }

  /**
   * As placeOf, but "line 87" or "0x8F2" if it is in this file.
   * @param {Line} line
   * @param {number | undefined} file
   */
  briefPlaceOf(line, file) {
    if (line.file !== file) return this.placeOf(line);
    return line.place.startsWith("0x") ? line.place : `line ${line.place}`;
  }

  /**
   * A file's lines, each followed by its instructions if bytes are wanted. Disassembly also has its
   * labels, and a gap where instructions are left out.
   * @param {number} file
   * @param {boolean} withBytes
   * @returns {ListingRow[]}
   */
  rows(file, withBytes) {
    return (this.files[file] ?? []).flatMap((line, index, lines) => {
      const [first, before] = [line, lines[index - 1]].map((it) => it?.instructions[0]);
      const hasGap = first && before && before.offset + (before.bytes.length + 1) / 3 < first.offset;
      const notes = first && !first.line ? [hasGap && "…", first.label && `:${first.label}`] : [];
      const bytes = withBytes ? line.instructions.map((instruction) => ({ line, instruction })) : [];
      return [...notes.flatMap((note) => (note ? [{ note }] : [])), { line }, ...bytes];
    });
  }
}
