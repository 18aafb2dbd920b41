// playground.js WASM_FOLDER LUA_SOURCE EMSCRIPTEN_FOLDER OUT: joins the playground into one file.
import { buildSync } from "esbuild";
import { Marked } from "marked";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const MAX_BYTES = 4_000_000;
const [wasmFolder, luaSource, emscripten, out] = process.argv.slice(2);

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/**
 * @param {string} caption
 * @param {string} text
 * @param {string} [style]
 */
const figure = (caption, text, style = "") =>
  `<figure><figcaption>${caption}</figcaption><pre class="${style}" tabindex="0">${escape(text)}</pre></figure>`;

/** @type {(file: string, label: string, classes?: string) => string} */
const button = (file, label, classes = "") => `<button value="${file}" class="${classes}">${label}</button>`;

/**
 * A figure that the page folds up while the same script is in the editor beside it.
 * @type {(caption: string, remark: string, text: string, style?: string) => string}
 */
const listingFigure = (caption, remark, text, style) =>
  figure(`${caption}<span class="beside">${remark}</span>`, text, style).replace("<figure", '$& class="listing"');

/**
 * What a lesson's command prints, without the messages, which the page gives in its own words.
 * @param {string} printed
 */
const results = (printed) => printed.replace(/^\S+: error: [^]*|^[^]*\(dodo\).*\n|^\.\.\.$\n?/gm, "").trimEnd();

/**
 * A page of docs/lessons, with buttons in place of the commands that it has one type.
 * @param {string} name
 * @returns {import("../playground/common.js").Lesson}
 */
function lesson(name) {
  const text = read(`docs/lessons/${name}`);
  const listing = basename(/ from=(\S+)/.exec(text)?.[1] ?? "");
  const html = new Marked({
    renderer: {
      code({ text: block, lang = "" }) {
        if (lang.includes("from="))
          return listingFigure(listing + button(listing, "Edit"), "is in the editor", block, lang.split(" ")[0]);
        const [, verb, file, printed] = /^\$ .*dodo (\w+) (\S+).*\n([^]*)/.exec(block) ?? [];
        const runs = button(file, "Run", "run primary"), shown = results(printed);
        if (verb === "run" && !shown) return `<p class="tools">${runs} It crashes, on purpose.</p>`;
        if (verb === "run") return figure(`It prints${runs}`, shown, block.includes("--trace") ? "trace" : "");
        if (verb === "debug") return listingFigure("Its bytes", "are in the editor, after each line", shown);
        if (verb === "disasm") return figure("The same script as .sasm", shown, "sasm");
        if (verb !== "test") throw new Error(`${name}: the playground has no button for ${block}`);
        return `<p class="tools">${button(file, "Open the exercise", "primary")}
          ${button(file.replace("exercise", "solution"), "Show a solution")}</p>`;
      },
      codespan: ({ text: code }) => `<code>${escape(code).replaceAll("_", "_<wbr>")}</code>`,
      link({ href, text: label }) {
        if (!/^\d+-\w+\.md$/.test(href)) throw new Error(`${name}: the playground cannot follow the link ${href}`);
        return `<a href="#lesson=${parseInt(href)}">${label}</a>`;
      },
    },
  }).parse(text, { async: false });
  const isTraced = text.includes(`${listing} --trace`), crashes = new RegExp(`^${listing}:\\d+: error`, "m").test(text);
  return { title: text.slice(2, text.indexOf("\n")), html, listing, isTraced, crashes };
}

/** @type {import("../playground/common.js").Course} */
const course = {
  lessons: readdirSync("docs/lessons").filter((name) => /^\d/.test(name))
    .sort((a, b) => parseInt(a) - parseInt(b)).map(lesson),
  files: Object.fromEntries(readdirSync("scripts/lessons").filter((name) => /^\d/.test(name))
    .map((name) => [name, read(`scripts/lessons/${name}`)])),
  marker: Object.fromEntries(["scripts/lessons/marks.lua", "tools/cli/files/progress_test.lua"]
    .map((path) => [basename(path), read(path)])),
  starter: Object.fromEntries(["main.sc", "main/watch.sc", "data/watch.fxt"]
    .map((path) => [path, read(`tools/cli/files/${basename(path)}`)])),
};

/** @param {string} entry */
const bundle = (entry) => buildSync({
  entryPoints: [`tools/playground/${entry}`], bundle: true, minify: true, metafile: true, write: false,
});

const script = bundle("main.js");

// Each library that is in the page asks for its licence to go with it. Emscripten's is the MIT
// licence, as dodo's is; Debian's package has no file of it.
const packages = new Set(Object.keys(script.metafile.inputs)
  .flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [
  ["dodo", read("LICENSE")],
  ["Lua", read(`${luaSource}/lua.h`).replace(/^[^]*\n(?=\* Copyright)|\*{9,}\/[^]*/g, "").replace(/^\* ?/gm, "")],
  ["Emscripten", read("LICENSE").replace(/^Copyright.*/m, "Copyright (c) 2010-2022 The Emscripten Authors")],
  ["musl", read(`${emscripten}/system/lib/libc/musl/COPYRIGHT`)],
  ...[...packages].sort().map((folder) => [folder.replace(/.*node_modules\//, ""), read(`${folder}/LICENSE`)]),
];

/** @type {Record<string, string>} */
const parts = {
  style: read("tools/playground/page.css"),
  licences: escape(licences.map(([name, text]) => `==== ${name} ====\n\n${text.trim()}\n`).join("\n")),
  course: JSON.stringify(course).replaceAll("<", "\\u003c"),
  wasm: readFileSync(`${wasmFolder}/dodo.wasm`).toString("base64"),
  worker: read(`${wasmFolder}/dodo.js`) + bundle("worker.js").outputFiles[0].text,
  script: script.outputFiles[0].text,
};
for (const [name, text] of Object.entries(parts))
  if (/<\/script|<!--/i.test(text)) throw new Error(`the ${name} would end its element early`);

const page = Buffer.from(read("tools/playground/page.html").replace(/{{(\w+)}}/g, (_, name) => parts[name]));
if (page.length >= MAX_BYTES) throw new Error(`the page has ${page.length} bytes, and should stay under ${MAX_BYTES}`);
writeFileSync(out, page);
