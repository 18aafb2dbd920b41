// The playground, in the browser that $BROWSER names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join, resolve as absolute } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { folder, isFirefox, open, PATIENCE, photograph, press, sees, textOf } from "./browser.js";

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

// Drops files, and waits until the page has opened one or said why not. A path makes a folder.
async function drop(page, files) {
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [path, bytes] of list) dataTransfer.items.add(new File([Uint8Array.from(bytes)], path));
    // No page can make up a real folder, so these stand in for the browser's entries, one at a time.
    const all = [...dataTransfer.files];
    const inside = (prefix) => [...new Set(all.filter(({ name }) => name.startsWith(prefix))
      .map(({ name }) => name.slice(prefix.length).split("/")[0]))].map((name) => {
      const file = all.find((one) => one.name === prefix + name), rest = file ? [] : inside(`${prefix}${name}/`);
      return { name, fullPath: `/${prefix}${name}`, isFile: Boolean(file), isDirectory: !file,
        file: (done) => done(file), createReader: () => ({ readEntries: (done) => done(rest.splice(0, 1)) }) };
    });
    const items = inside("").map((entry) => ({ webkitGetAsEntry: () => entry }));
    const event = new Event("drop", { bubbles: true });
    event.dataTransfer = { files: all, items };
    document.querySelector("#status").className = "";
    document.querySelector("#notice").hidden = true;
    window.places = 0;
    history.replaceState = (...given) => (window.places++, History.prototype.replaceState.apply(history, given));
    document.querySelector(".cm-content").dispatchEvent(event);
  }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]));
  await page.waitForFunction(() => window.places || !document.querySelector("#notice").hidden);
}

// Presses Run, and gives all that the page then says. The status changes within the click.
async function run(page, status, kind) {
  await page.click("#run");
  await sees(page, "#status", status);
  if (kind) assert.equal(await page.$eval("#status", (found) => found.className), kind);
  return textOf(page, "#report");
}

async function chooseLesson(page, number) {
  await page.click("#choose-lesson");
  await page.click(`#lessons a[href='#lesson=${number}']`);
  await sees(page, "#lesson h1", `${number}. `);
}

// Presses a Watch button, and gives the replay that it opens.
async function watch(page, button) {
  await page.evaluate(() => document.querySelector("#replay").replaceChildren());
  await button.click();
  return replayOf(page);
}

async function replayOf(page) {
  const frame = await (await page.waitForSelector("#replay iframe")).contentFrame();
  await frame.waitForSelector("#data");
  return frame;
}

const isOnScreen = (page, selector) => page.$eval(selector, (found) => {
  const { top, bottom, height } = found.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= innerHeight;
});
const isShown = (page, selector) => page.$eval(selector, (found) => found.checkVisibility());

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

// Checks that nothing is wider than the window, at each size and in each theme, and saves pictures.
async function photographAll(page, name) {
  for (const theme of ["dark", "light"]) {
    await page.click("#theme");
    for (const [width, height] of SCREENS) {
      await page.setViewport({ width, height });
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `at ${width}`);
      if (process.env.SCREENSHOTS) await sleep(500);
      await photograph(page, `${name}-${width}-${theme}`);
    }
  }
}

const lessonFile = (name) => readFileSync(`scripts/lessons/${name}`, "utf8");
const AIR_FREIGHT = Object.fromEntries(["air_freight.sc", "air_freight/smuggle.sc"]
  .map((path) => [`mod/${path}`, readFileSync(`tests/conformance/source/${path}`)]));
const LESSONS = readdirSync("scripts/lessons").filter((name) => name.endsWith("-exercise.lua")).length;

test("a first exercise is solved by keyboard alone, and a reload keeps it", () =>
  visit(async (page) => {
    await tabTo(page, "button[value='0-exercise.lua']");
    await press(page, "Enter", "Control+Enter");
    await sees(page, "#status", "Not yet.");
    assert.equal(await textOf(page, "#found .hint") + await textOf(page, "#output"),
      "Hint0-exercise.lua, line 6the Dodo has flown for 33 ms, not 30 seconds. A second is 1000 msgame:wait(30)");
    assert.deepEqual(await markedLines(page), [6]);
    assert.equal(await page.$("#replay iframe, #messages:not([hidden])"), null);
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
      await chooseLesson(page, number);
      assert.equal(await isShown(page, ".listing pre"), false, "the script is shown twice");
      const button = await page.$("#lesson .run");
      if (button) {
        await button.click();
        await sees(page, "#status", [7, 9].includes(number) ? "as this lesson means it to" : "Finished.");
        assert.equal(await page.$("#status.bad, #found .error"), null);
        const output = await textOf(page, "#output");
        for (const printed of await page.$$eval("figure:has(.run) pre", (all) => all.map((one) => one.textContent)))
          assert(output.includes(printed), `${printed} is not in ${output}`);
      }
      const prose = await page.$eval("main", (main) => main.innerText);
      assert.doesNotMatch(prose, /\$ dodo|\(dodo\)|terminal| --[a-z]|Flags|Options/);
      await page.click(`button[value='${number}-exercise.lua']`);
      assert(await isShown(page, ".listing pre"));
      await run(page, "Not yet.");
      assert.match(await textOf(page, "#found"), /^Hint\d+-exercise.lua, line \d+/);
      assert.doesNotMatch(await textOf(page, "#found pre"), /^marks\./);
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
    await sees(page, "#found", "nothing is marked");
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
    assert.match(await run(page, "Failed."), /line 1the last word[^]*1\n2\n[^]*Too much output[^]*\n100000\n/);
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
    assert.match(await run(page, "The script crashed.", "bad"), /^\s*Errorscript.sasm, line 2/);
    assert.deepEqual(await markedLines(page), [2]);
  }));

test("Lua is completed and marked, and the .sasm inside it has its bytes", () =>
  visit(async (page) => {
    await chooseLesson(page, 4);
    await page.locator("button[value='4-exercise.lua']").click();
    await sees(page, ".cm-line:has(.bytes)", "ANDOR 1D6 000401");
    await write(page, "local a = 1\nlocal = 2\n");
    assert.deepEqual(await markedLines(page), [2]);
    await page.keyboard.type("game.op.find_drug");
    await sees(page, ".cm-tooltip-autocomplete", "find_drug_plane_coordinates");
  }));

test("the replay plays beside the source", () =>
  visit(async (page) => {
    await chooseLesson(page, 6);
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
    await sees(page, "#status.bad", "The check found errors.");
    await sees(page, "#found .error", "line 3");
    const path = "2\r\n0 0 50\r\n5000 0 50\r\n";
    await write(page, path.replaceAll("\r", ""));
    await run(page, "Checked: no faults.", "good");
    assert.equal(String(await downloaded(page, "#download", "flight3.dat")), path);
    await page.reload();
    await page.click("#new-lua");
    await write(page, "g = require('dodo').new() g.op.start_drug_run() g:wait(65536) print(g:aircraft('drug_run').x)");
    assert.match(await run(page, "Finished."), /\b2[45]\d\d\./);

    const weapons = Buffer.concat([Buffer.from("# \xA3\n", "latin1"), readFileSync("scripts/data/gta3/weapon.dat")]);
    writeFileSync(join(folder, "my weapon.dat"), weapons);
    await (await page.$("#picker")).uploadFile(join(folder, "my weapon.dat"));
    await sees(page, "#output", "RocketLauncher");
    await sees(page, "#notice", "Scripts will not use my weapon.dat");
    rmSync(join(folder, "my weapon.dat"));
    await page.reload();
    assert.deepEqual(await downloaded(page, "#download", "my weapon.dat"), weapons);

    await drop(page, { "notes.docx": "x" });
    await sees(page, "#notice", "notes.docx is no .sc");
  }));

test("dropped bytecode is checked, disassembled and run as the command does", () =>
  visit(async (page) => {
    const path = "tests/conformance/flight-scripts/drug_run_crash.gta3.scm";
    await drop(page, { "crash.scm": readFileSync(path) });
    await sees(page, "#status", "Checked");
    await sees(page, ".cm-line:has(.bytes)", "START_DRUG_RUN");
    const { stderr } = native("run", path, "--frame-ms", "20");
    await page.click("#options summary");
    await page.type("#flags", "--frame-ms 20");
    assert((await run(page, "The script crashed.")).includes(stderr.replaceAll(path, "crash.scm")));

    await drop(page, { "loop.cs": Buffer.from("0000" + "020001FEFFFFFF", "hex") });
    await sees(page, "#status", "The check found errors.");
    await sees(page, "#found", "loop.cs+0x");
  }));

test("GTA3script has each line's bytes, is completed and marked, and compiles as the command does", () =>
  visit(async (page) => {
    await chooseLesson(page, 10);
    await sees(page, ".cm-line:has(.bytes)", "START_DRUG_RUN3A 03");
    await sees(page, ".cm-line:has(.bytes)", "WHILE NOT HAS_DRUG_RUN_BEEN_COMPLETEDD6 0004013B 83");
    await sees(page, ".cm-content .tok-keyword", "ENDWHILE");
    await page.click(".cm-line:nth-child(10) .tok-variableName2");
    await sees(page, "#line pre", "ADD_VAL_TO_INT_VAR");
    native("compile", "scripts/lessons/10-source.sc", "-o", join(folder, "native.scm"));
    assert.deepEqual(await downloaded(page, "#assemble", "10-source.scm"), readFileSync(join(folder, "native.scm")));
    await run(page, "Finished.", "good");
    await sees(await replayOf(page), "#story", "Dodo");
    await write(page, "VAR_INT fare\n\nfare = fair + 1\n");
    assert.deepEqual(await markedLines(page), [3]);
    assert.match(await run(page, "Failed.", "bad"), /10-source.sc, line 3unknown variable/);
    await page.focus(".cm-content");
    await page.keyboard.type("IF NOT has_drug_run_been");
    await sees(page, ".cm-tooltip-autocomplete", "HAS_DRUG_RUN_BEEN_COMPLETED");
    await page.click("button[value='10-exercise.lua']");
    await sees(page, ".cm-line:has(.bytes)", "START_DRUG_RUN3A 03");
  }));

test("a mod's folder is taken, kept, run from any of its files, and removed", () =>
  visit(async (page) => {
    await drop(page, { ...AIR_FREIGHT, "mod/readme.txt": "x", "mod/.git/a.sc": "x" });
    await sees(page, "#status", "Checked");
    await sees(page, "#notice", "neither script nor data: 1 file");
    assert.equal(await chosenFile(page), "mod/air_freight.sc");
    await page.reload();
    await page.select("#file", "mod/air_freight/smuggle.sc");
    await sees(page, ".cm-line:has(.bytes)", "SCRIPT_NAME smuggleA4 03");
    assert.match(await run(page, "It never ended.", "note"), /main at .*air_freight.sc:\d+ waits/);
    await page.click("#discard-folder");
    await page.reload();
    assert.doesNotMatch(await textOf(page, "#file"), /smuggle|air_freight/);
    if (isFirefox) return; // Its driver cannot choose a folder.
    await (await page.$("#folder-picker")).uploadFile(absolute("tests/conformance/source/layout"));
    await sees(page, "#file optgroup[label=layout]", "parts/cranes.sc");
  }));

test("a run's verdict is its mission's, and an edit to a part counts", () =>
  visit(async (page) => {
    await page.click("#new-mod");
    await sees(page, "#mission", "Mission 0: WATCH");
    await page.select("#mission", "0");
    assert.match(await run(page, "The mission was failed.", "note"), /Shoot down the Dodo/);
    const source = readFileSync("tools/cli/files/watch.sc", "utf8");
    await write(page, source.replace("WHILE NOT", "WHILE"));
    await run(page, "The mission was passed.", "good");
    await write(page, source.replace("WHILE NOT", "WHILE").replace(/RETURN\n}/, "WAIT 5000000\n$&"));
    await run(page, "It never ended. It was still running when its time was up. Its mission was passed.", "note");
  }));

test("Explore lists a mission's endings and findings, each with its own replay", () =>
  visit(async (page) => {
    await drop(page, AIR_FREIGHT);
    await sees(page, "#status", "Checked");
    await sees(page, "#mission", "Mission 0: SMUGGLE");
    await page.select("#mission", "0");
    await page.click("#explore");
    await sees(page, "#status.bad", "1 of 1 mission won");
    const { stdout } = native("explore", "tests/conformance/source/air_freight.sc", "--format", "json");
    const [{ findings }] = JSON.parse(stdout);
    findings.sort((a, b) => a.severity.localeCompare(b.severity));
    const rows = await page.$$("#found :is(.error, .warning)");
    assert(findings.length > 1);
    assert.equal(rows.length, findings.length);
    await sees(await watch(page, await page.$("#found .passed .watch")), "#outcome", "Mission passed");
    await sees(await watch(page, await page.$("#found .failed .watch")), "#outcome", "Mission failed");
    for (const [at, { severity, line, message }] of findings.entries()) {
      await sees(page, "#found .place", `smuggle.sc, line ${line}`);
      if (severity !== "error") continue;
      const frame = await watch(page, await rows[at].$(".watch"));
      await sees(frame, "h1", `smuggle.sc:${line}`);
      assert(message.includes(await textOf(frame, "#cause")), message);
    }
    await page.click("#found .error .place");
    await sees(page, ".cm-activeLine .cm-lintRange", "LOCATE_STOPPED_CAR_2D");
    assert.match(String(await downloaded(page, "#found .passed button:last-child", "0_passed_test.lua")), /be passed/);
    await photographAll(page, "explore");
  }));

test("Explore shows its progress, and Stop keeps the missions that are done", () =>
  visit(async (page) => {
    // The second mission's job is held back, so that it is sure to be under way at Stop.
    await page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (job) {
        if (!job.command?.join(" ").includes("--mission 1")) post.call(this, job);
      };
    });
    const mission = (number) => `.mission ${number}
      WAIT 0
      CREATE_CAR 110 9.0 0.0 0.0 $a
      CREATE_CAR 111 19.0 0.0 0.0 $b
      TERMINATE_THIS_SCRIPT\n`;
    await drop(page, { "two.sasm": `WAIT 0\nTERMINATE_THIS_SCRIPT\n${mission(0)}${mission(1)}` });
    await sees(page, "#mission", "Mission 1");
    await page.click("#explore");
    await sees(page, "#status", "Mission 1 (2 of 2)");
    assert.equal(await page.$eval("#status progress", (bar) => bar.position), 0.5);
    await page.click("#stop");
    await sees(page, "#status", "Stopped.");
    // Two findings of one rule, whose tests share a file.
    const [first, second] = await page.$$("#found .warning .watch");
    await sees(await watch(page, second), "h1", "two.sasm:6");
    await sees(await watch(page, first), "h1", "two.sasm:5");
  }));

test("a dropped file replaces work only if the user agrees, whatever its letter case", () =>
  visit(async (page) => {
    const answer = (isAgreed) => page.evaluate((agrees) => {
      window.asked = [];
      window.confirm = (question) => window.asked.push(question) && agrees;
    }, isAgreed);
    const path = (x) => `2\n0 0 50\n${x} 0 50\n`;
    await answer(false);
    await drop(page, { "flight3.dat": path(1000) });
    await drop(page, { "flight3.dat": path(1000) });
    await write(page, path(2000));
    await drop(page, { "Flight3.dat": path(3000) });
    await sees(page, "#notice", "kept its own flight3.dat");
    await sees(page, ".cm-content", "2000");
    assert.equal(await page.evaluate(() => window.asked.length), 1);
    await answer(true);
    await drop(page, { "Flight3.dat": path(5000) });
    await sees(page, ".cm-content", "5000");
    assert.doesNotMatch(await textOf(page, "#file"), /Flight3/);
    await page.click("#new-lua");
    await write(page, "g = require('dodo').new() g.op.start_drug_run() g:wait(65536) print(g:aircraft('drug_run').x)");
    assert.match(await run(page, "Finished."), /\b2[45]\d\d\./);
  }));

test("a dropped marks.lua is the user's own, and marks nothing", () =>
  visit(async (page) => {
    await drop(page, { "marks.lua": "return { first = function() end } -- mine", "progress_test.lua": "" });
    await sees(page, ".cm-content", "-- mine");
    await chooseLesson(page, 0);
    await page.click("button[value='0-exercise.lua']");
    assert.match(await run(page, "Not yet."), /flown for 33 ms/);
    await sees(await watch(page, await page.$("#found .faint button")), "h1", "flies for 30 seconds");
  }));

test("with storage full, a reload never passes an old file off as the new", () =>
  visit(async (page) => {
    await drop(page, { "mine.lua": "-- old" });
    await page.evaluate(() => {
      let filler = "";
      for (let size = 1 << 24; size >= 100; size >>= 1) {
        try {
          localStorage.setItem("filler", filler + "x".repeat(size));
          filler = localStorage.getItem("filler");
        } catch { /* The next piece is smaller. */ }
      }
      localStorage.setItem("filler", filler.slice(100));
    });
    await drop(page, { "mine.lua": `-- new${" ".repeat(5000)}` });
    await sees(page, "#notice", "a reload will lose mine.lua");
    await page.reload();
    assert.deepEqual(await page.$$eval("#file [label='Your files'] option", (all) => all.map((one) => one.value)),
      ["mine-older.lua"]);
    await page.select("#file", "mine-older.lua");
    await sees(page, ".cm-content", "-- old");
  }));

test("work and links that 0.2.0 saved still open", async () => {
  const stored = {
    "dodo:dark": "true",
    "dodo:place": '{"lesson":4,"file":"4-exercise.lua"}',
    "dodo:solved:0": "true",
    "dodo:solved:9": "true",
    "dodo:file:4-exercise.lua": '"-- my answer\\n"',
    "dodo:file:script.sasm": '"WAIT 1234\\r\\nTERMINATE_THIS_SCRIPT\\r\\n"',
    "dodo:file:marks.lua": '{"base64":"LS0gbXkgbWFya3M="}',
    "dodo:file:flight3.dat": '{"base64":"MgowIDAgNTAKMTAwMCAwIDUwCg=="}',
    "dodo:file:Flight3.dat": '{"base64":"MgowIDAgNTAKMzAwMCAwIDUwCg=="}',
  };
  await visit(async (page) => {
    await page.evaluate((all) => Object.entries(all).forEach((pair) => localStorage.setItem(...pair)), stored);
    await page.goto(FILE_URL);
    await sees(page, ".cm-content", "-- my answer");
    await sees(page, "#lesson h1", "4. Conditions");
    await sees(page, "#progress", `2 of ${LESSONS} solved`);
    assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");
    const texts = { "script.sasm": "WAIT 1234", "marks.lua": "my marks", "flight3.dat": "1000", "Flight3.dat": "3000" };
    for (const [name, text] of Object.entries(texts)) {
      await page.select("#file", name);
      await sees(page, ".cm-content", text);
    }
    assert.match(await run(page, "Checked"), /Scripts read flight3.dat instead/);
  });
  await visit(async (page) => assert.match(await run(page, "Finished."), /é\?>>/),
    `${FILE_URL}#size=20&name=old+one.lua&script=cHJpbnQoJ8OpPz4-JykK`);
  await visit((page) => sees(page, "#lesson h1", "9. Handles"), `${FILE_URL}#lesson=9`);
});

test("lessons have titles, and Back returns to the lesson and the file", () =>
  visit(async (page) => {
    await page.click("button[value='0-exercise.lua']");
    await sees(page, "#lessons", "7. The crash");
    await chooseLesson(page, 7);
    assert.equal(await page.title(), "7. The crash - dodo playground");
    await write(page, "FIND_DRUG_PLANE_COORDINATES $x $y $z\n");
    assert.match(await run(page, "The script crashed.", "bad"), /line 1/); // This one is the pupil's.
    await page.evaluate(() => history.back());
    await sees(page, "#choose-lesson", "0. First steps");
    assert.equal(await chosenFile(page), "0-exercise.lua");
    await page.evaluate(() => history.forward());
    await sees(page, "#lesson h1", "7. The crash");
  }));

test("on a phone, Next lands on the lesson's title, and notices and hints are in sight", () =>
  open(FILE_URL, async (page) => {
    await page.click("button[value='0-exercise.lua']");
    await run(page, "Not yet.");
    assert(await isOnScreen(page, "#found .hint"));
    await drop(page, { "notes.docx": "x" });
    assert(await page.evaluate(() => scrollY > innerHeight));
    assert(await isOnScreen(page, "#notice"));
    await page.click("#close-notice");
    await write(page, lessonFile("0-solution.lua"));
    await run(page, "Solved.");
    await page.click("#status a");
    await sees(page, "#lesson h1", "1. Paths");
    assert(await isOnScreen(page, "#lesson h1"));
  }, { width: 360, height: 740 }));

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
    assert.match(await run(page, "Finished."), /ran é ✓\n/);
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
    await run(page, "Failed.");
    await sees(page, "#output", `${markup}\n`);
    await sees(page, "#found", markup);
    const frame = await replayOf(page);
    await sees(frame, "h1", markup);
    assert.equal(await frame.$("#evil"), null);
    await drop(page, { "<img id=evil src=x>flight.dat": markup, "__proto__": "", "<b id=evil>.exe": "" });
    await sees(page, "#messages[open]", "<img id=evil src=x>flight.dat: error");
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
      ["explore", "tests/conformance/source/air_freight.sc", "--budget", "2"],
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
          else result[data.stream] += data.text;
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
    await chooseLesson(page, 10);
    await page.locator("#lesson .run").click();
    await sees(page, "#status", "Finished.");
    await page.waitForSelector(".bytes"); // They make lines wrap, which moves the lines below.
    await page.click(".cm-line:nth-child(5)");
    await sees(page, "#line pre", "START_DRUG_RUN");
    await photographAll(page, "lesson");
  }));
