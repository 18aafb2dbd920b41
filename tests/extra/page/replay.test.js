// The replay page, in the browser that $BROWSER names. Every action of the page is done by the time its
// event returns, so only tests of playing and scrolling have to wait.
/* global byId, map, player */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, open, photograph, press, sees, textOf } from "./browser.js";

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const lua = (body) => write("mission.lua", `local dodo = require "dodo"\n${body}`);
const dodo = (...words) => spawnSync(process.env.DODO, words, { encoding: "utf8", maxBuffer: 1e8 });

// Runs a script, and gives its page to `check` with the run's output and the page's size.
function replay([script, ...flags], check, { status = 0, ...viewport } = {}) {
  const file = join(folder, "replay.html");
  const run = dodo("run", script, "--replay", file, ...flags);
  assert.equal(run.status, status, run.stderr);
  const visit = (page) => check(page, run.stdout, statSync(file).size);
  return open(pathToFileURL(file).href, visit, { width: 1366, height: 768, ...viewport });
}

const frameOf = async (page) => Number((await textOf(page, "#clock")).match(/frame (\d+)/)[1]);
const isShown = (page, selector) => page.$eval(selector, (it) => it.checkVisibility());
const boxOf = (page, selector) => page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());
const tab = (page, name) => page.click(`#tabs [data-tab=${name}]`);
// As page.$$eval, which is slow on many elements because it makes a handle for each.
const withAll = (page, selector, action, value = null) =>
  page.evaluate(`(${action})([...document.querySelectorAll(${JSON.stringify(selector)})], ${JSON.stringify(value)})`);
// The rows that a selector finds, each as its cells with a bar between them.
const rows = (page, selector) =>
  withAll(page, selector, (all) => all.map((row) => [...row.children].map((it) => it.textContent.trim()).join("|")));
const now = async (page, list) => (await rows(page, `#${list} .now`))[0];
const story = async (page) => (await rows(page, "#story .row")).join("\n");
const variable = async (page, name) => (await rows(page, "#variables .row")).find((row) => row.startsWith(`${name}|`));
// The symbols and labels on the map.
const boxes = (page) => page.evaluate(() => map.boxes.map((box) => ({ ...box, actor: undefined })));
const labels = async (page) => (await boxes(page)).filter(({ text }) => text);
const labelled = async (page) => (await labels(page)).map(({ text }) => text).join("\n");

async function fill(page, selector, value) {
  await page.$eval(selector, (input, text) => {
    input.value = text;
    input.dispatchEvent(new Event("input"));
  }, String(value));
}

async function pick(page, list, text) {
  const find = (all, part) => all.find((row) => row.textContent.includes(part))?.id;
  const id = await withAll(page, `#${list} .row`, find, text);
  assert(id, `no "${text}" in ${list}:\n${(await rows(page, `#${list} .row`)).join("\n")}`);
  await page.click(`#${id}`);
}

async function assertLabelsApart(page) {
  const all = (await boxes(page)).filter(({ width }) => width > 1);
  for (const a of all.filter(({ text }) => text)) {
    const covers = (b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
    assert.equal(all.filter(covers).length, 1, `${a.text} covers something`);
  }
}

const SHOOTING = ["scripts/lessons/6-shooting.lua"];
const CHASE = ["scripts/lessons/7-crash.sasm"];
const AMBUSH = ["scripts/ambush_test.lua"];
const PHONE = { width: 390, height: 800 };

// ---- A fight ----

test("a fight opens on the action, with who shoots whom, labels apart and a legend", () =>
  replay(AMBUSH, async (page) => {
    const [sheet, list] = [await boxOf(page, "#map"), await boxOf(page, "#story")];
    assert(sheet.width * sheet.height > 2 * list.width * list.height);
    assert.match(await textOf(page, "#caption"), /The player kills guard 1\s+ambush_test.lua:\d+ /);
    for (const text of [/^the player/m, /^guard 1: dead$/m, /^guard 2$/m, /^ROCKET pickup$/m, /^\d+ shots$/m]) {
      assert.match(await labelled(page), text);
    }
    await assertLabelsApart(page);
    const arrows = await page.evaluate(() => map.scene.volleys.map(({ from, to }) => [from.actor.name, to.actor.name]));
    assert.deepEqual(arrows.map(String).sort(), ["guard 1,the player", "guard 2,the player", "the player,guard 1"]);
    assert.match(await textOf(page, "#legend"), /player.*character.*pickup.*who shoots whom/);
    assert.match(await story(page), /The player shoots at guard 1 \(uzi\) ×\d+/);
    assert.doesNotMatch(await story(page), /char \d/);

    await pick(page, "story", "rocket hits");
    assert.match(await labelled(page), /^the drug-run Dodo/m);
    await page.click("#play");
    await sees(page, "#story .row:not(.later)", "is shot down");
  }));

test("a click on the map chooses a thing, and events do not lose it", () =>
  replay(AMBUSH, async (page) => {
    const [sheet, label] = [await boxOf(page, "#map"), (await labels(page)).find(({ text }) => text === "guard 2")];
    await page.mouse.click(sheet.x + label.x, sheet.y + label.y);
    for (let step = 0; step < 8; step++) {
      assert.match(await textOf(page, "#lead"), /^guard 2: /);
      assert.match(await labelled(page), /^guard 2/m);
      await press(page, "n");
    }
    await page.click("#let-go");
    assert.doesNotMatch(await textOf(page, "#lead"), /guard/);

    const viewed = () => page.evaluate(() => player.camera.view.x);
    const before = await viewed();
    await page.mouse.move(sheet.x + 100, sheet.y + 100);
    await page.mouse.down();
    await page.mouse.move(sheet.x + 200, sheet.y + 100, { steps: 3 });
    await page.mouse.up();
    assert((await viewed()) < before);
    assert.equal(await page.$eval("#follow", (it) => it.ariaPressed), "false");
  }));

test("the test's result and the mission's outcome are apart, and the outcome leads to its opcode", () =>
  replay(AMBUSH, async (page) => {
    await page.click("#outcome");
    assert.match(await now(page, "source"), /register_mission_passed/);
    await page.select("#games", "2");
    assert.match(await textOf(page, "#caption"), /guard \d kills the player/);
    assert.equal(await textOf(page, "#test"), "Test: passed");
    assert.match(await textOf(page, "#outcome"), /^Mission failed at 0:/);
    assert.deepEqual(await withAll(page, "header .true", (all) => all.length), 0);
    await page.click("#outcome");
    assert.match(await now(page, "source"), /M_FAIL/);
    assert.equal((await page.$eval("body", (body) => body.innerText)).match(/sample data/g).length, 1);
  }));

// ---- Source ----

// A city of pickups, and a mission with a guard, a blip that is remade, and a van that it never tests.
function writeMod() {
  const pickup = (_, i) => `CREATE_PICKUP WEAPON_UZI PICKUP_ONCE ${700 + 5 * i}.0 -150.0 9.0 stray`;
  write("texts.fxt", "GO Take the ~g~van~w~ home.\nPAY You earn $~1~.\n");
  mkdirSync(join(folder, "mod"), { recursive: true });
  write("mod/raid.sc", `MISSION_START
GOSUB raid
MISSION_HAS_FINISHED
MISSION_END
VAR_INT van sentry tracker
raid:
SCRIPT_NAME raid
CREATE_CAR CAR_PONY 830.0 -160.0 9.0 van
CREATE_CHAR PEDTYPE_CRIMINAL PED_GANG_COLOMBIAN_A 820.0 -170.0 9.0 sentry
GIVE_WEAPON_TO_CHAR sentry WEAPONTYPE_PISTOL 100
SET_CHAR_OBJ_KILL_PLAYER_ON_FOOT sentry player
PRINT_NOW GO 5000 1
WHILE NOT LOCATE_CAR_2D van 880.0 -310.0 4.0 4.0 FALSE // the mistake
  WAIT 0
  REMOVE_BLIP tracker
  ADD_BLIP_FOR_COORD 880.0 -310.0 9.0 tracker
ENDWHILE
PRINT_WITH_NUMBER_BIG PAY 500 5000 1
REGISTER_MISSION_PASSED RAID
RETURN
`);
  return write("mod.sc", `VAR_INT player stray
CREATE_PLAYER 0 800.0 -170.0 9.0 player
${Array.from({ length: 60 }, pickup).join("\n")}
WAIT 0
LOAD_AND_LAUNCH_MISSION raid.sc
idle:
WAIT 1000
GOTO idle
`);
}

function playMod(moves) {
  const load = `game:load("${writeMod()}") game:wait(3000) local player, van = game:player(), game:entity "van"`;
  return [lua(`dodo.mission("raid", { data = { "${folder}", "@sample" } }, function(game)\n${load}\n${moves} end)`)];
}

const WIN = `player:arm("uzi") assert(player:attack(game:entity "sentry"))
  player:enter(van) player:go_to { 880, -310, 9 } game:wait(500)`;
const WRECK = "van:kill() player:place { 0, 900, 9 } game:wait(120000)";

test("events are sentences with the source's names and the game's texts, and lead to its lines", () =>
  replay(playMod(WIN), async (page) => {
    for (const text of [
      /van appears line 8/, /sentry gets the order: kill player on foot line 11/, /On screen: Take the van home\./,
      /sentry shoots at the player \(pistol\) ×\d+ . line 11/, /The player kills sentry/,
      /The player gets into van/, /On screen: You earn \$500\./,
    ]) assert.match(await story(page), text);
    await pick(page, "story", "van appears");
    assert.equal(await now(page, "source"), "8|CREATE_CAR CAR_PONY 830.0 -160.0 9.0 van");
    assert.match(await textOf(page, "#values"), /^van\s=\s\d+$/);
    assert.equal(await textOf(page, "#file"), "raid.sc");
    assert.deepEqual(await rows(page, "#source .bytes"), []);
    await page.click("#bytes");
    assert.match((await rows(page, "#source .running"))[0], /^\|A5 00 .* 00A5 CREATE_CAR /);
    await pick(page, "source", "REGISTER_MISSION_PASSED RAID");
    assert.match(await textOf(page, "#caption"), /mission is passed/);
  }));

test("what repeats is folded, the city is faded, and a mark goes to its most important event", () =>
  replay(playMod(WIN), async (page) => {
    const entries = await rows(page, "#story .row");
    assert(entries.length < 20, entries.join("\n"));
    assert.match(entries[0], /Not in the mission: 60 pickups made/);
    assert.equal(entries.join("\n").match(/tracker is removed and made again, over and over ×\d{3}/g).length, 1);
    await press(page, "0");
    assert.doesNotMatch(await labelled(page), /stray/);
    assert.match(await textOf(page, "#legend"), /not in the mission/);

    for (let clicks = 0; clicks < 2; clicks++) await pick(page, "story", "over and over");
    assert.match((await rows(page, "#story .inner"))[0], /tracker was deleted|tracker appears/);
    await page.click("#marks .died");
    assert.match(await textOf(page, "#caption"), /The player kills sentry/);
    await page.click("#marks .passed");
    assert.match(await textOf(page, "#caption"), /mission is passed/);
    await page.click("#marks .passed");
    assert.match(await textOf(page, "#caption"), /You earn/);
  }));

// ---- Failures ----

test("a crash that explore found shows its cause, line and entity, with the rest folded", () => {
  const found = join(folder, "found");
  assert.equal(dodo("explore", writeMod(), "--budget", "2", "-o", found).status, 1);
  const written = readdirSync(found).find((name) => name.includes("stale"));
  return replay([join(found, written)], async (page) => {
    assert((await boxOf(page, "#failure")).height < 110);
    assert.equal(await textOf(page, "h1"), "Crash at raid.sc:13");
    assert.match(await textOf(page, "#cause"), /^[^\n]*van[^\n]*$/);
    assert.doesNotMatch(await textOf(page, "#cause"), /0x|thread|\.lua/);
    assert.deepEqual([await textOf(page, "#failed-line"), await textOf(page, "#failed-actor")], ["raid.sc:13", "van"]);
    assert.match((await rows(page, "#source .failure.now"))[0], /^13\|WHILE NOT LOCATE_CAR_2D van/);
    assert.match(await labelled(page), /^van: gone/m);
    assert.match(await textOf(page, "#outcome"), /^Crashed at /);
    assert(!(await isShown(page, "#report")));
    await page.click("#failure summary");
    assert(await isShown(page, "#report"));
    await press(page, "Home");
    await page.click("#failed-line");
    assert.match(await now(page, "source"), /^13\|/);
  }, { status: 1, width: 1920, height: 1080 });
});

test("a script that crashes opens at its instruction, on a phone too", () =>
  replay(CHASE, async (page) => {
    assert.match(await textOf(page, "#outcome"), /^Crashed at 2:08/);
    assert.match(await textOf(page, "#cause"), /the drug-run Dodo has landed/);
    assert.equal(await textOf(page, "#failed-actor"), "the drug-run Dodo");
    assert.deepEqual([await now(page, "source"), await frameOf(page)], ["6|03A6: $x $y $z", 3883]);
    await tab(page, "steps");
    assert.match(await now(page, "steps"), /^03A6 .*\|fails$/);
  }, { status: 1, ...PHONE }));

test("after a Lua error, the line that failed is marked", async () => {
  const body = (line) => `dodo.mission("m", function(game)
    pcall(game.op.find_drop_off_plane_coordinates)
    game:step()
    ${line}
  end)`;
  for (const [line, cause] of [
    ["local sum = nil + 1", /^attempt to perform arithmetic/],
    ["dodo.assert_equal(1, 2)", /^expected|1.*2/],
    ["game.op.find_drug_plane_coordinates()", /no such plane/],
  ]) {
    await replay([lua(body(line))], async (page) => {
      assert.deepEqual(await rows(page, "#source .failure.now"), [`5|${line}`]);
      assert.match(await textOf(page, "#cause"), cause);
      assert.equal(await textOf(page, "#test"), "Test: failed");
      await tab(page, "steps");
      assert.match((await rows(page, "#steps .fails"))[0], /^035A/);
    }, { status: 1 });
  }
});

test("a run that cannot be loaded shows why, and one with little in it still opens", async () => {
  for (const [name, text, why] of [["bad.lua", "(", /bad.lua:1: /], ["bad.sasm", "WAIT", /bad.sasm:1:/]]) {
    await replay([write(name, text)], async (page) => {
      assert.match(await textOf(page, "#cause"), why);
      assert(!(await isShown(page, "#player")));
    }, { status: 2 });
  }
  await replay([lua("")], async (page) => assert.match(await textOf(page, "#notice"), /no game/));
  await replay([lua("dodo.new { game = 'sa' }")], async (page) => {
    await press(page, " ", "End", "ArrowUp", "n", "o", "a", "f", "0", "b");
    assert.equal(await frameOf(page), 1);
  });
});

test("users' text stays text, and a failed mission is shown first", () => {
  const name = "</script><img src=x onerror=alert(1)>";
  const script = lua(`
    dodo.mission("{{page.css}} <!-- \\255", function(game)
      for _, key in ipairs { "<b>%2", "<B>%2", "007", "-0" } do game.op.print_now(key, 100, 1) end
    end)
    dodo.mission("${name}", function() error "${name}" end)`);
  return replay([script], async (page) => {
    assert.equal(await textOf(page, "h1"), name);
    assert.equal(await textOf(page, "#cause"), name);
    await page.select("#games", "0");
    assert.equal(await textOf(page, "h1"), "{{page.css}} <!-- \ufffd");
    assert(!(await isShown(page, "#failure")));
    for (let clicks = 0; clicks < 2; clicks++) await pick(page, "story", "On screen");
    assert.match(await story(page), /<b>%2 [^]*<B>%2 [^]* 007 [^]* -0 /);
    assert.equal((await page.$$("img, .list b")).length, 0);
  }, { status: 1 });
});

// ---- A flight ----

test("it plays, pauses and scrubs, and the first frame has no aircraft at 0, 0", () =>
  replay(SHOOTING, async (page) => {
    await press(page, "Home");
    const places = await page.evaluate(() => map.scene.things.map(({ x, y }) => Math.hypot(x, y)));
    assert(places.length === 7 && places.every((far) => far > 0), String(places));
    assert.match(await textOf(page, "#lead"), /at 0, 0, 0 until it first moves/);
    await page.select("#speed", "0.25");
    await page.click("#play");
    await page.waitForFunction(() => document.getElementById("scrub").value > 2);
    await press(page, " ");
    assert.equal(await textOf(page, "#play"), "Play");

    const { x, y, width, height } = await boxOf(page, "#scrub");
    const frames = await page.$eval("#scrub", (scrub) => Number(scrub.max));
    await page.mouse.click(x + width / 2, y + height / 2);
    assert(Math.abs((await frameOf(page)) - frames / 2) < 2);
    await page.select("#speed", "60");
    await page.click("#play");
    await sees(page, "#play", "Play");
    assert.equal(await frameOf(page), frames);
  }));

test("every aircraft and rocket is where the game has it, in every frame", () => {
  const script = lua(`
    local function single(n) return (string.unpack("f", string.pack("f", n))) end
    local function fly(game, look)
      game.op.start_drug_run()
      for frame = 1, 700 do
        if frame == 150 then game.op.start_drug_drop_off() end
        if frame == 400 then game:fire_rocket { from = game:aircraft "drug_run", direction = { 0, 0, 1 } } end
        if frame > 420 and frame % 9 == 0 then game:fire_rocket { from = { frame, 0, 9 }, direction = { -1, 2, 3 } } end
        look(game)
        game:step()
      end
    end
    dodo.mission("asks for nothing", function(game) fly(game, function() end) end)
    fly(dodo.new(), function(game)
      local all = game:aircraft()
      for _, at in ipairs(table.move(game:rockets(), 1, 32, #all + 1, all)) do
        io.write(("%.2f %.2f %.2f "):format(single(at.x), single(at.y), single(at.z)))
      end
      print()
    end)`);
  return replay([script], async (page, out) => {
    const expected = out.trimEnd().split("\n").map((line) => line.trim().split(" ").map((n) => Number(n) + 0));
    assert.equal(expected.length, 700);
    const shown = await page.evaluate(() =>
      Array.from({ length: 700 }, (_, i) => {
        const { aircraft, rockets } = player.cast.sky(player.recording.endOf(i + 1));
        return [...aircraft, ...rockets].flatMap(({ x, y, z }) => [x, y, z]);
      }),
    );
    assert.deepEqual(shown, expected);
  });
});

test("events lead to their frames, and the flag turns true 63 frames after the hit", () =>
  replay(SHOOTING, async (page, out) => {
    const hit = Number(out.match(/(\d+)\s+hit/)[1]);
    assert.equal(await frameOf(page), hit);
    assert(Number((await labelled(page)).match(/rocket, ([\d.]+)/)[1]) < 25);
    assert.match(await now(page, "source"), /fire_rocket/);
    await fill(page, "#scrub", hit + 62);
    assert.equal(await textOf(page, "#flag"), "false");
    await pick(page, "story", "is shot down");
    assert.equal(await frameOf(page), hit + 62);
    await pick(page, "story", "(033C) turns true");
    assert.deepEqual([await frameOf(page), await textOf(page, "#flag")], [hit + 63, "true"]);
    assert.match(await now(page, "source"), /wait_until/);
  }));

test("the keyboard does everything", () =>
  replay(SHOOTING, async (page, out) => {
    const [rocket, hit, last] = ["rocket", "hit", "033C"].map((word) => Number(out.match(`(\\d+)\\s+${word}`)[1]));
    const moves = { End: last, Home: 1, "Shift+ArrowRight": 31, ArrowLeft: 30, n: rocket, N: hit, p: rocket };
    for (const [key, frame] of Object.entries(moves)) {
      await press(page, key);
      assert.equal(await frameOf(page), frame, key);
    }
    const pixels = () => page.$eval("#map", (canvas) => canvas.toDataURL());
    for (const key of ["=", "-", "0", "f", "a", "Escape", "t"]) {
      const before = await pixels();
      await press(page, key);
      assert.notEqual(await pixels(), before, key);
    }
    await page.focus("#story");
    await press(page, "ArrowUp", "Enter");
    assert.equal(await frameOf(page), 1);
    await page.focus("#speed");
    await press(page, "ArrowRight");
    assert.deepEqual([await frameOf(page), await page.$eval("#speed", (it) => it.value)], [2, "1"]);
  }));

// ---- Opcodes and variables ----

test("bytecode shows its flag and variables, opcode by opcode", () => {
  const script = write("sums.sasm", `
    SET_VAR_INT $clock 1000
    DISPLAY_ONSCREEN_TIMER $clock
    SET_VAR_FLOAT $half 0.5
    SET_LVAR_INT 3@ -2147483648
    ANDOR 21
    IS_INT_VAR_EQUAL_TO_NUMBER $clock 1000
    IS_INT_VAR_EQUAL_TO_NUMBER $clock 7
    WAIT 500`);
  return replay([script, "--frame-ms", "20"], async (page) => {
    await tab(page, "variables");
    assert.equal(await variable(page, "$half"), "$half||0.5");
    assert.equal(await variable(page, "3@"), "3@||-2147483648");
    await press(page, "ArrowUp", "b");
    assert.equal(await textOf(page, "#flag"), "true");
    assert.match((await rows(page, "#source .running"))[0], /38 00 02 08 00 04 07 /);
    await pick(page, "source", "DISPLAY_ONSCREEN_TIMER");
    assert.equal((await rows(page, "#variables .row")).length, 1);
    await fill(page, "#scrub", 11);
    assert.equal(await variable(page, "$clock"), "$clock|820 →|800");
  });
});

test("a compiled script is listed as disassembly", () =>
  replay(["tests/conformance/vm/missions.vc.scm", "--for", "1s"], async (page) => {
    assert.match(await now(page, "source"), /^0x[\dA-F]+\|[\dA-F]{4} [A-Z_]+/);
  }));

test("a global that Lua has made is shown, and a text printed in every frame is one event", () => {
  const script = lua(`dodo.mission("m", function(game)
    game:set_global("speed", 2.5)
    for frame = 1, 50 do
      game:set_global("count", frame)
      game.op.print_now(frame <= 40 and "A" or "B", 100, 1)
      game:step()
    end
  end)`);
  return replay([script], async (page) => {
    assert.equal((await rows(page, "#story .row")).length, 2);
    await tab(page, "variables");
    await fill(page, "#scrub", 20);
    assert.deepEqual([await variable(page, "speed"), await variable(page, "count")], ["speed||2.5", "count|19 →|20"]);
  });
});

// Three threads run about 400 opcodes in every frame. In frame 21, the first prints two texts and goes on.
const BUSY = `
  SCRIPT_NAME 'MAIN'
  START_DRUG_RUN
  START_DRUG_DROP_OFF
  START_NEW_SCRIPT @worker
  START_NEW_SCRIPT @worker
  :again
  WAIT 0
  ADD_VAL_TO_INT_VAR $turns 1
  IS_INT_VAR_EQUAL_TO_NUMBER $turns 20
  GOTO_IF_FALSE @rest
  PRINT_BIG 'M_PASS' 5000 1
  ADD_VAL_TO_INT_VAR $score 7
  PRINT_NOW 'REWARD' 5000 1
  CREATE_FLOATING_PACKAGE 1500.0 700.0 0.0 $package
  :rest
  ${"IS_INT_VAR_GREATER_THAN_NUMBER $score 3\n".repeat(35)}
  GOTO @again
  PRINT_NOW 'NEVER' 1 1
  :worker
  SCRIPT_NAME 'WORKER'
  :work
  SET_LVAR_INT 0@ 0
  :count
  ADD_VAL_TO_INT_LVAR 0@ 1
  IS_INT_LVAR_EQUAL_TO_NUMBER 0@ 60
  GOTO_IF_FALSE @count
  WAIT 0
  GOTO @work`;
const busy = (check) => replay([write("busy.sasm", BUSY), "--for", "30s"], check);

test("among hundreds of opcodes a frame, an event selects its own, and the buttons keep to its thread", () =>
  busy(async (page) => {
    assert.match(await textOf(page, "#outcome"), /^(Still running at 0:30|Mission passed)/);
    await pick(page, "story", "REWARD");
    assert.match(await now(page, "source"), /REWARD/);
    await page.click("[aria-label='Previous opcode']");
    assert.match(await now(page, "source"), /\$score 7/);
    await page.click("[aria-label='Next frame']");
    assert.deepEqual([await frameOf(page), await textOf(page, "#thread")], [22, "main, thread 1"]);
    await press(page, "ArrowDown");
    await page.click("[aria-label='Previous frame']");
    assert.match(await textOf(page, "#thread"), /^worker/);
    await pick(page, "story", "is dropped");
    assert.match(await labelled(page), /package/);

    await tab(page, "variables");
    assert.equal(await variable(page, "$score"), "$score|0 →|7");
    await fill(page, "#scrub", 500);
    assert.equal(await variable(page, "$score"), "$score||7");
    await pick(page, "variables", "$score");
    assert.equal(await frameOf(page), 21);
    assert.match(await now(page, "source"), /\$score 7/);
  }));

test("the opcodes can be searched, and scrolled without end", () =>
  busy(async (page) => {
    await press(page, "/");
    await page.keyboard.type("m_pass");
    await press(page, "Enter");
    assert.match(await now(page, "steps"), /PRINT_BIG 'M_PASS'/);
    assert.equal(await textOf(page, "#found"), "1 of 2");
    await page.waitForFunction(() => {
      const list = document.getElementById("steps");
      list.scrollTop = list.scrollHeight;
      return list.textContent.includes("frame 23");
    });
    assert.equal(await frameOf(page), 21);
    await fill(page, "#find", "never");
    assert.equal(await textOf(page, "#found"), "never runs");
  }));

test("the stage's entities come, move and go, also over a restore", () => {
  const script = lua(`dodo.mission("m", function(game)
    local saved = game:save()
    local guard = game:entity("char", game.op.create_char(4, 0, 100, 200, 30))
    game:step(5)
    game.op.set_char_coordinates(guard.handle, 150, 200, 30)
    game:step(5)
    guard:kill()
    game:step(5)
    game:restore(saved)
    game:step(2)
  end)`);
  return replay([script], async (page) => {
    assert.match(await story(page), /guard appears[^]*The player kills guard[^]*restored/);
    await pick(page, "story", "guard appears");
    await tab(page, "things");
    await pick(page, "things", "guard");
    assert.match(await textOf(page, "#lead"), /health 100, at 100.00, 200.00/);
    await press(page, "ArrowDown");
    assert.match(await textOf(page, "#lead"), /at 150.00, 200.00/);
    await press(page, "n");
    assert.match(await now(page, "things"), /dead/);
    assert.match(await now(page, "source"), /guard:kill/);
    await press(page, "End");
    assert.match(await textOf(page, "#lead"), /gone/);
    assert.equal(await frameOf(page), 3);
  });
});

// ---- Long runs ----

test("a long story shows its latest entry, but does not move under the pointer", () => {
  const script = lua(`dodo.mission("m", function(game)
    for turn = 1, 400 do game.op.print_now("T" .. turn, 100, 1) game:step(2) end
  end)`);
  return replay([script], async (page) => {
    for (const frame of [800, 1, 400]) {
      await fill(page, "#scrub", frame);
      const [list, latest] = [await boxOf(page, "#story"), await boxOf(page, "#story .now")];
      assert(latest.top >= list.top && latest.bottom <= list.bottom);
    }
    const { x, y, height } = await boxOf(page, "#story");
    const top = () => page.$eval("#story", (list) => list.scrollTop);
    const before = await top();
    for (const down of [3, height - 3]) await page.mouse.click(x + 50, y + down);
    await press(page, " ");
    await page.waitForFunction(() => document.getElementById("scrub").value > 440);
    assert.equal(await top(), before);
  });
});

test("a nine-minute flight, polled in every frame, is small and right to its end", () => {
  const script = write("long.sasm", `0358:\n:again\nWAIT 0\n035A: $x $y $z\n0359:\nGOTO_IF_FALSE @again`);
  return replay([script, "--for", "520s", "--frame-ms", "16"], async (page, _, size) => {
    assert(size < 2e6, `${size} bytes`);
    await tab(page, "variables");
    await fill(page, "#scrub", 32000);
    const x = Number((await variable(page, "$x")).split("|")[2]);
    assert((await textOf(page, "#lead")).includes(`at ${x.toFixed(2)}, `));
  });
});

test("past the limit the page says so", () => {
  const script = lua(`local game = dodo.new()
    local path = "9000\\n" .. ("-1000000 1000000 50\\n1000000 -1000000 50\\n"):rep(4500)
    for _ = 1, 100 do
      dodo.mission("m", { files = { ["flight3.dat"] = path } }, function(it) it.op.start_drug_run() end)
    end
    game:step(5)`);
  return replay([script], async (page) => {
    assert.match(await textOf(page, "#notice"), /Recording stopped at its size limit.* \d+ later games are left out/);
    assert.equal(await textOf(page, "#outcome"), "Ended");
  });
});

// ---- Screens ----

test("it works in a sandboxed frame, as the playground shows it", () => {
  const file = join(folder, "framed.html");
  assert.equal(dodo("run", ...SHOOTING, "--replay", file).status, 0);
  const source = readFileSync(file, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const outer = `<meta charset="utf-8"><iframe sandbox="allow-scripts" width="600" height="420" srcdoc="${source}">`;
  return open(pathToFileURL(write("outer.html", `${outer}</iframe>`)).href, async (page) => {
    await sees(await (await page.$("iframe")).contentFrame(), "#story", "rocket hits");
  });
});

// The elements that have more in them than shows, though they do not scroll.
const cutOff = (page) =>
  withAll(page, "header *, #failure *, section, section *", (all) =>
    all.filter((it) => it.checkVisibility() && it.clientWidth)
      .filter((it) => !it.matches("select, input, #track, #marks, #marks *, .list"))
      .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 3)
      .map((it) => `${it.id} ${it.textContent}`));

const SCENES = [
  ["flight", () => SHOOTING, /rocket hits/],
  ["fight", () => AMBUSH, /kills/],
  ["crash", () => playMod(WRECK), /crashes: it uses van/, 1],
];
for (const [name, run, caption, status] of SCENES) {
  test(`the ${name} is whole from a phone to a projector, in light and dark`, () =>
    replay(run(), async (page) => {
      assert.match(await textOf(page, "#caption"), caption);
      for (const [width, height] of [[1920, 1080], [1024, 768], [600, 420], [390, 800]]) {
        await page.setViewport({ width, height });
        await page.waitForFunction((wide) => innerWidth === wide && map.width === byId("map").clientWidth, {}, width);
        for (const theme of ["dark", "light"]) {
          await press(page, "t");
          await photograph(page, `replay-${name}-${width}-${theme}`);
        }
        await assertLabelsApart(page);
        for (const list of ["things", "steps", "story"]) {
          await tab(page, list);
          assert.deepEqual(await cutOff(page), [], `${list} at ${width}`);
        }
        const size = await page.$eval("html", (html) => [html.scrollWidth - html.clientWidth, html.scrollHeight]);
        assert.deepEqual(size, [0, width > 1000 ? height : size[1]]);
      }
    }, { status }));
}

test("on a phone, the focus is never behind anything, and marks are apart", () =>
  replay(CHASE, async (page) => {
    const seen = new Set();
    while (!seen.has("scrub")) {
      await press(page, "Tab");
      const [id, isOnTop] = await page.evaluate(() => {
        const { x, y, width, height } = document.activeElement.getBoundingClientRect();
        const found = document.elementFromPoint(x + width / 2, y + height / 2);
        return [document.activeElement.id || document.activeElement.outerHTML, document.activeElement.contains(found)];
      });
      assert(isOnTop && !seen.has(id), id);
      seen.add(id);
    }
    assert(seen.has("source"));
    const marks = await withAll(page, "#marks button", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert(marks.length > 1 && marks.every((box, i) => box.width >= 24 && box.left >= (marks[i - 1]?.right ?? 0) - 1));
  }, { status: 1, ...PHONE }));
