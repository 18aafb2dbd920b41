// The playground, in the browser that $BROWSER names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { folder, open, PATIENCE, photograph, press, sees, textOf } from "./browser.js";

const { DODO } = process.env;
const PAGE = join(dirname(DODO), "playground.html");
const FILE_URL = pathToFileURL(PAGE).href;
const SCREENS = [[360, 740], [1024, 768], [1366, 768], [1920, 1080]];

const served = [];
const server = createServer((request, response) => {
  served.push(request.url);
  response.setHeader("Content-Type", "text/html").end(request.url === "/" ? readFileSync(PAGE) : "");
});
await once(server.listen(0, "127.0.0.1"), "listening");
const HOSTED_URL = `http://127.0.0.1:${server.address().port}/`;
after(() => server.close());

const visit = (check, url = FILE_URL) => open(url, check);
const chosenFile = (page) => page.$eval("#file", (select) => select.value);

async function tabTo(page, selector, chord = "Tab") {
  for (let presses = 0; !await page.evaluate((to) => document.activeElement.matches(to), selector); presses++) {
    assert(presses < 60, `${chord} does not reach ${selector}`);
    await press(page, chord);
  }
}

// Replaces the editor's text, as pasting does.
async function write(page, text) {
  await page.focus(".cm-content");
  await press(page, "Control+a");
  await page.evaluate((typed) => document.execCommand("insertText", false, typed), text);
}

async function drop(page, files) {
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of list) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]));
  await sees(page, "#file, #notice", Object.keys(files)[0].slice(-4));
}

async function run(page, status) {
  await page.click("#run");
  await sees(page, "#status", status);
  return textOf(page, "#output");
}

async function downloaded(page, button, name) {
  await page.click(button);
  const path = join(folder, name);
  for (const start = Date.now(); !(existsSync(path) && readFileSync(path).length); await sleep(50))
    assert(Date.now() - start < PATIENCE, `${name} does not arrive`);
  return readFileSync(path);
}

// The numbers of the lines that are marked as wrong.
async function markedLines(page) {
  await page.waitForSelector(".cm-lintRange");
  return page.$$eval(".cm-line", (lines) =>
    lines.flatMap((line, i) => (line.querySelector(".cm-lintRange") ? i + 1 : [])));
}

function native(...words) {
  const { stdout, stderr, status } = spawnSync(DODO, words, { encoding: "utf8", maxBuffer: 1e9 });
  return { stdout, stderr, status };
}

const lessonFile = (name) => readFileSync(`scripts/lessons/${name}`, "utf8");
const LESSONS = readdirSync("scripts/lessons").filter((name) => name.endsWith("-exercise.lua")).length;

test("a first exercise is solved by keyboard alone, and a reload keeps it", () =>
  visit(async (page) => {
    await tabTo(page, "button[value='0-exercise.lua']");
    await press(page, "Enter", "Control+Enter");
    await sees(page, "#status", "Not yet. Hint: the Dodo has flown for 33 ms");
    assert.deepEqual(await markedLines(page), [4]);
    await press(page, "Control+End", "ArrowUp", "ArrowUp", "End", "ArrowLeft");
    await page.keyboard.type("000");
    await press(page, "Tab", "Enter");
    await sees(page, "#status", "Solved.");
    await page.reload();
    await sees(page, "#progress", `1 of ${LESSONS} solved`);
    await sees(page, ".cm-content", "game:wait(30000)");
    await press(page, "Control+Enter");
    await sees(page, "#status", "Solved.");
    await tabTo(page, "#status a");
    await press(page, "Enter");
    await sees(page, "#lesson h1", "1. Paths");
    assert.equal(await chosenFile(page), "1-paths.lua");
  }));

test("each lesson prints what it says, its exercise fails, and its solution solves it", () =>
  visit(async (page) => {
    for (let number = 0; number < LESSONS; number++) {
      await page.click(`#lessons a[href='#lesson=${number}']`);
      await sees(page, "#lesson h1", `${number}. `);
      const button = await page.$("#lesson .run");
      if (button) {
        await button.click();
        await page.waitForSelector("#status.good, #status.bad");
        const output = await textOf(page, "#output");
        for (const part of (await textOf(page, "figure:has(.run) pre")).split("..."))
          assert(output.includes(part), `${part} is not in ${output}`);
      }
      await page.click(`button[value='${number}-exercise.lua']`);
      await run(page, "Not yet.");
      assert.match(await textOf(page, "#status"), /Hint: |Line \d+: /);
      await write(page, lessonFile(`${number}-solution.lua`));
      await run(page, "Solved.");
    }
    await sees(page, "#progress", `${LESSONS} of ${LESSONS} solved`);
  }));

test("only an answer solves an exercise, and starting again can be undone", () =>
  visit(async (page) => {
    // The editor joins changes that come close together in time. With its clock stopped, all do.
    await page.evaluate((now) => { Date.now = () => now; }, Date.now());
    await page.click("button[value='0-exercise.lua']");
    await write(page, "print('my own words')");
    await run(page, "Not yet.");
    await sees(page, "#output", "nothing is marked");
    await page.click("#discard");
    await sees(page, ".cm-content", "game:wait(30)");
    await press(page, "Control+z");
    await sees(page, ".cm-content", "my own words");
    await page.click("[popovertarget=about]");
    await Promise.all([page.waitForNavigation(), page.click("#forget")]);
    await page.click("button[value='0-exercise.lua']");
    await sees(page, ".cm-content", "game:wait(30)");
  }));

test("an endless loop is stopped, and loses neither its source nor its output", () =>
  visit(async (page) => {
    await page.click("#new-lua");
    await write(page, "io.write('so far') while true do end");
    await press(page, "Control+Enter");
    await sees(page, "#output", "so far");
    await tabTo(page, "#stop");
    await press(page, "Enter");
    await sees(page, "#status", "Stopped.");
    await sees(page, "#output", "so far");
    await sees(page, ".cm-content", "while true do end");

    await write(page, "while true do print('again') end");
    await page.click("#run");
    await sees(page, "#output", "Too much output");
    await page.click("#stop");
    await write(page, "for i = 1, 100000 do print(i) end error('the last word')");
    assert.match(await run(page, "Failed. Line 1: the last word"), /\n1\n2\n[^]*Too much output[^]*\n100000\n/);
  }));

test("deep recursion and greed for memory end in an error, and the next run works", () =>
  visit(async (page) => {
    await page.click("#new-lua");
    for (const source of ["function f() return string.gsub('a', 'a', f) end f()", "print(#('x'):rep(1500000000))"]) {
      await write(page, source);
      assert.match(await run(page, "Failed."), /overflow|memory/);
    }
    await write(page, "print(io.read(), 'é')");
    assert.match(await run(page, "Finished."), /nil\té/);
  }));

test(".sasm is highlighted, completed, shown as labelled bytes, explained and marked", () =>
  visit(async (page) => {
    await page.click("#new-sasm");
    await write(page, "START_DRUG_RUN\nWAIT 1000\n");
    await page.keyboard.type("NOT has_drug_run_been");
    await sees(page, ".cm-tooltip-autocomplete [aria-selected]", "HAS_DRUG_RUN_BEEN_COMPLETED");
    await sleep(200); // The editor ignores Enter just after the list has opened.
    await press(page, "Enter");
    await sees(page, ".bytes", "3B 83");
    await sees(page, ".tok-keyword", "NOT");
    await sees(page, "#line pre", "HAS_DRUG_RUN_BEEN_COMPLETED");
    await press(page, "ArrowUp");
    await sees(page, "#line dl div", "E8 03");
    await sees(page, "#line dd", "1000");
    await page.hover(".bytes span");
    assert.match(await page.$eval(".bytes span", (part) => getComputedStyle(part, "::after").content),
      /opcode 033A|attr\(data-meaning\)/); // Firefox does not look the attribute up.
    assert.deepEqual([...(await downloaded(page, "#assemble", "script.scm")).subarray(-9)],
      [0x3A, 0x03, 0x01, 0x00, 0x05, 0xE8, 0x03, 0x3B, 0x83]);

    await write(page, "WAIT 0\n\nWAIT 1.5\n");
    assert.deepEqual(await markedLines(page), [3]);
    await write(page, "WAIT 0\nFIND_DRUG_PLANE_COORDINATES $x $y $z\nTERMINATE_THIS_SCRIPT\n");
    await run(page, "Failed. Line 2: ");
    assert.deepEqual(await markedLines(page), [2]);
  }));

test("Lua is completed and marked, and the .sasm inside it has its bytes", () =>
  visit(async (page) => {
    await page.click("#lessons a[href='#lesson=4']");
    await page.locator("button[value='4-exercise.lua']").click();
    await sees(page, ".cm-line:has(.bytes)", "ANDOR 1D6 000401");
    await write(page, "local a = 1\nlocal = 2\n");
    assert.deepEqual(await markedLines(page), [2]);
    await page.keyboard.type("game.op.find_drug");
    await sees(page, ".cm-tooltip-autocomplete", "find_drug_plane_coordinates");
  }));

test("the replay plays beside the source", () =>
  visit(async (page) => {
    await page.click("#lessons a[href='#lesson=6']");
    await sees(page, "#file", "6-shooting.lua");
    await run(page, "Finished.");
    const frame = await page.$("#replay iframe");
    const [source, replay] = [await (await page.$("#editor")).boundingBox(), await frame.boundingBox()];
    assert(replay.x >= source.x + source.width && replay.y + replay.height <= 768);
    await sees(await frame.contentFrame(), "#story", "hit");
  }));

test("dropped files are checked, used, kept and given back", () =>
  visit(async (page) => {
    await drop(page, { "flight3.dat": "2\r\n0 0 50\r\n5000 oops 50\r\n" });
    await sees(page, "#status", "The check found errors. Line 3");
    const path = "2\r\n0 0 50\r\n5000 0 50\r\n";
    await write(page, path.replaceAll("\r", ""));
    await run(page, "Checked: no errors.");
    assert.equal(String(await downloaded(page, "#download", "flight3.dat")), path);
    await page.reload();
    await page.click("#new-lua");
    await write(page, "g = require('dodo').new() g.op.start_drug_run() g:wait(65536) print(g:aircraft('drug_run').x)");
    assert.match(await run(page, "Finished."), /\n2[45]\d\d\./);

    const weapons = Buffer.concat([Buffer.from("# \xA3\n", "latin1"), readFileSync("scripts/data/gta3/weapon.dat")]);
    writeFileSync(join(folder, "my weapon.dat"), weapons);
    await (await page.$("#picker")).uploadFile(join(folder, "my weapon.dat"));
    await sees(page, "#output", "RocketLauncher");
    await sees(page, "#notice", "Scripts will not use my weapon.dat");
    rmSync(join(folder, "my weapon.dat"));
    await page.reload();
    assert.deepEqual(await downloaded(page, "#download", "my weapon.dat"), weapons);

    await drop(page, { "notes.docx": "x" });
    await sees(page, "#notice", "notes.docx is no .lua");
  }));

test("dropped bytecode is checked, disassembled and run as the command does", () =>
  visit(async (page) => {
    const path = "tests/conformance/flight-scripts/drug_run_crash.gta3.scm";
    await drop(page, { "crash.scm": readFileSync(path) });
    await sees(page, "#output", "$ dodo check crash.scm");
    await sees(page, "#status", "Checked");
    await sees(page, ".cm-line:has(.bytes)", "START_DRUG_RUN");
    const { stderr } = native("run", path, "--frame-ms", "20");
    await page.type("#flags", "--frame-ms 20");
    assert((await run(page, "Failed.")).includes(stderr.replaceAll(path, "crash.scm")));

    await drop(page, { "loop.cs": Buffer.from("0000" + "020001FEFFFFFF", "hex") });
    await sees(page, "#status", "The check found errors.");
    await sees(page, "#output", "loop.cs+0x");
  }));

test("a link carries the script, runs nothing, and replaces nothing", async () => {
  const source = "print('ran é ✓') -- ???>>>";
  let link;
  await visit(async (page) => {
    await write(page, source);
    await page.click("#share");
    link = await (await page.waitForSelector("#notice input")).evaluate((field) => field.value);
  });
  await visit(async (page) => {
    await sees(page, ".cm-content", source);
    await sees(page, "#notice", "Nothing runs until you press Run");
    assert.equal(await chosenFile(page), "0-first-2.lua");
    await sleep(1000);
    assert.equal(await textOf(page, "#status") + await textOf(page, "#output"), "");
    assert.match(await run(page, "Finished."), /\nran é ✓\n/);
    await page.select("#file", "0-first.lua");
    await sees(page, ".cm-content", "Hello from the tower");
    await page.evaluate((cut) => (location.href = cut), link.slice(0, -4));
    await sees(page, "#notice", "cut short");
  }, link);
});

test("hostile names and texts stay text, and a hosted page asks for nothing", async () => {
  const markup = `</script><img id=evil src=${HOSTED_URL}leak onerror=alert(1)>`;
  const quoted = JSON.stringify(markup);
  const source = `print(${quoted})
    require("dodo").mission(${quoted}, function(game) game:step() error(${quoted}) end)`;
  const script = Buffer.from(source).toString("base64url");
  const name = "-<img id=evil src=x onerror=alert(1)>.lua";
  await visit(async (page) => {
    await sees(page, "#notice", name.slice(1));
    assert((await run(page, markup)).includes(`\n${markup}\n`));
    const frame = await (await page.$("#replay iframe")).contentFrame();
    await sees(frame, "h1", markup);
    assert.equal(await frame.$("#evil"), null);
    await drop(page, { "<img id=evil src=x>flight.dat": markup, "__proto__": "", "<b id=evil>.exe": "" });
    await sees(page, "#output", "<img id=evil src=x>flight.dat");
    await sees(page, "#notice", "<b id=evil>.exe");
    await page.reload();
    await sees(page, "#file", "<img id=evil src=x>flight.dat");
    assert.equal(await page.$("#evil"), null);
  }, `${HOSTED_URL}#${new URLSearchParams({ size: script.length, name, script })}`);
  assert.deepEqual(served, ["/", "/"]);
});

test("the page has the licences of what it bundles", () =>
  visit(async (page) => {
    for (const part of ["Lua.org", "Emscripten Authors", "Rich Felker", "@codemirror/view", "Marijn Haverbeke"])
      await sees(page, "#about pre", part);
  }));

// The page's own worker runs these, as the page would cut long output short.
test("its traces equal the native build's on the conformance suite", () =>
  visit(async (page) => {
    const suite = readdirSync("tests/conformance", { recursive: true }).map((name) => `tests/conformance/${name}`);
    const scripts = suite.filter((path) => /\.(scm|cs|sasm)$/.test(path));
    assert(scripts.length >= 37);
    const commands = [
      ...scripts.map((path) => ["run", path, "--trace", "--frame-ms", "20", "--for", "140s"]),
      ["test", "tests/conformance/flight"],
      ["run", "tests/extra/ship/fingerprint.lua", "--", ...suite.filter((path) => /\/vm\/.*\.expect$/.test(path))],
      ["check", ...suite.filter((path) => /\/checks\/.*\.dat$/.test(path))],
    ];
    const paths = [...suite.filter((path) => /\.\w+$/.test(path)), "tests/extra/ship/fingerprint.lua"];
    await page.evaluate((encoded) => {
      const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      const files = Object.fromEntries(encoded.map(([path, text]) => [path, decode(text)]));
      const worker = new Worker(URL.createObjectURL(new Blob([document.getElementById("worker").textContent])));
      worker.postMessage(decode(document.getElementById("wasm").textContent));
      window.perform = (command) => new Promise((resolve) => {
        const result = { stdout: "", stderr: "" };
        worker.onmessage = ({ data }) => {
          if (data.ending) resolve({ ...result, status: data.ending.status });
          else result[data.isError ? "stderr" : "stdout"] += data.text;
        };
        worker.postMessage({ files, command });
      });
    }, paths.map((path) => [path, readFileSync(path, "base64")]));
    for (const command of commands) {
      const expected = native(...command);
      assert(expected.stdout + expected.stderr, `dodo ${command} prints nothing`);
      assert.deepEqual(await page.evaluate((words) => window.perform(words), command), expected, `dodo ${command}`);
    }
  }));

test("no button moves from under the pointer when the workers answer", async () => {
  for (const [width, height] of SCREENS) {
    await visit(async (page) => {
      await page.setViewport({ width, height });
      await page.click("#new-sasm");
      await write(page, "PRINT_NOW 'HELLO' 100000 1\n".repeat(6));
      await page.evaluateOnNewDocument(() => {
        const post = Worker.prototype.postMessage;
        const released = new Promise((resolve) => (window.releaseWorkers = resolve));
        Worker.prototype.postMessage = function (message) {
          released.then(() => post.call(this, message));
        };
      });
      await page.reload();
      const places = () => page.$$eval("body button", (all) =>
        all.map((one) => `${one.textContent} at ${one.offsetLeft}, ${one.offsetTop}`));
      const before = await places();
      await page.evaluate(() => window.releaseWorkers());
      await sees(page, "#line dl", "opcode 00BC");
      assert.deepEqual(await places(), before, `at ${width}`);
    });
  }
});

test("nothing is wider than the window, from a phone to a projector", () =>
  visit(async (page) => {
    await page.click("#lessons a[href='#lesson=4']");
    await page.locator("#lesson .run").click();
    await sees(page, "#status", "Finished.");
    await page.waitForSelector(".bytes"); // They make lines wrap, which moves the lines below.
    await page.click(".cm-line:nth-child(5)");
    await sees(page, "#line pre", "HAS_DRUG_RUN_BEEN_COMPLETED");
    for (const theme of ["dark", "light"]) {
      await page.click("#theme");
      for (const [width, height] of SCREENS) {
        await page.setViewport({ width, height });
        assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `at ${width}`);
        await sleep(500);
        await photograph(page, `playground-${width}-${theme}`);
      }
    }
  }));
