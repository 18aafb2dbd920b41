// The replay page in Chromium. Every test also fails on a console error or a network request.
/* global player */
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "dodo-page-"));
const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  chromiumSandbox: process.getuid() !== 0,
  args: ["--disable-background-networking"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const lua = (body) => write("mission.lua", `local dodo = require "dodo"\n${body}`);

// Runs a script, and gives its page to `check` with the run's output and the page's size.
async function replay([script, ...flags], check, { status = 0, ...screen } = {}) {
  const file = join(folder, "replay.html");
  const run = spawnSync(process.env.DODO, ["run", script, "--replay", file, ...flags], { maxBuffer: 1e8 });
  assert.equal(run.status, status, run.stderr.toString());
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...screen });
  page.setDefaultTimeout(300_000); // Only against a hang: no test is about speed.
  const url = pathToFileURL(file).href;
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("dialog", (dialog) => troubles.push("a dialog") && dialog.dismiss());
  await page.route("**", (route) => {
    if (route.request().url() === url) return route.continue();
    troubles.push(route.request().url());
    return route.abort();
  });
  await page.goto(url);
  try {
    await check(page, run.stdout.toString(), statSync(file).size);
  } finally {
    await page.close();
    assert.deepEqual(troubles, []);
  }
}

const frameOf = async (page) => Number((await page.innerText("#clock")).match(/frame (\d+)/)[1]);
const scrub = (page, frame) => page.fill("#scrub", String(frame));
const row = (page, list, text) => page.locator(`#${list} .row`, { hasText: text }).first();
const rowCells = (page, list, name) =>
  page.locator(`#${list} .row:has(span:first-child:text-is("${name}")) span`).allInnerTexts();
const cells = async (page, name) => (await rowCells(page, "things", name)).slice(2);
const variable = async (page, name) => (await rowCells(page, "variables", name))[2];
const now = (page, list) => page.innerText(`#${list} .now`);
const pixels = (page, id) => page.$eval(id, (canvas) => canvas.toDataURL());

const SHOOTING = ["scripts/lessons/6-shooting.lua"];
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const CHASE = ["scripts/lessons/7-crash.sasm"];

test("it plays, pauses and scrubs", () =>
  replay(SHOOTING, async (page) => {
    assert.equal(await frameOf(page), 1);
    const map = await pixels(page, "#map");
    await page.click("#play");
    await page.waitForFunction(() => document.getElementById("scrub").value > 10);
    await page.keyboard.press("Space");
    assert.equal(await page.innerText("#play"), "Play");
    assert.notEqual(await pixels(page, "#map"), map);

    const { x, y, width, height } = await page.locator("#scrub").boundingBox();
    const frames = Number(await page.getAttribute("#scrub", "max"));
    await page.mouse.click(x + width / 2, y + height / 2);
    assert.ok(Math.abs((await frameOf(page)) - frames / 2) < 2);

    await page.selectOption("#speed", "60");
    await page.click("#play");
    await page.waitForSelector("#play:text-is('Play')");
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
        const { aircraft, rockets } = player.recording.skyBefore(player.recording.endOf(i + 1));
        return [...aircraft, ...rockets].flatMap(({ x, y, z }) => [x, y, z]);
      }),
    );
    assert.deepEqual(shown, expected);
    await scrub(page, 300);
    assert.deepEqual((await cells(page, "airtrain 1")).map(Number), expected[299].slice(0, 3));
    assert.deepEqual((await cells(page, "drop_off")).map(Number), expected[299].slice(21, 24));
    await scrub(page, 600);
    assert.deepEqual(await cells(page, "drug_run"), ["–", "–", "–"]);
  });
});

test("events lead to their frames, and the flag turns true 63 frames after the hit", () =>
  replay(SHOOTING, async (page, out) => {
    const hit = Number(out.match(/(\d+)\s+hit/)[1]);
    await row(page, "events", "hit drug_run").click();
    assert.equal(await frameOf(page), hit);
    assert.ok(parseFloat((await page.innerText("#range")).replace("rocket", "")) < 25);
    await row(page, "events", "shot_down").click();
    assert.equal(await frameOf(page), hit + 62);
    assert.equal(await page.innerText("#range"), "hit 62 frames ago");
    assert.equal(await page.innerText("#flag"), "false");
    await row(page, "events", "033C turns true").click();
    assert.equal(await frameOf(page), hit + 63);
    assert.equal(await page.innerText("#flag"), "true");
    assert.match(await now(page, "listing"), /wait_until/);
    assert.match(await page.innerText("#opcodes .now"), /033C HAS_DRUG_PLANE_BEEN_SHOT_DOWN\s+true/);
    assert.equal(await page.innerText("#flights"), "drug_run shot down");
  }));

test("the keyboard does everything", () =>
  replay(SHOOTING, async (page, out) => {
    const [rocket, hit, last] = ["rocket", "hit", "033C"].map((word) => Number(out.match(`(\\d+)\\s+${word}`)[1]));
    const moves = { End: last, Home: 1, "Shift+ArrowRight": 31, ArrowLeft: 30, n: rocket, N: hit, p: rocket };
    for (const [key, frame] of Object.entries(moves)) {
      await page.keyboard.press(key);
      assert.equal(await frameOf(page), frame, key);
    }
    for (const key of ["+", "-", "f", "0", "a", "t"]) {
      const before = await pixels(page, "#map");
      await page.keyboard.press(key);
      assert.notEqual(await pixels(page, "#map"), before, key);
    }
    await page.focus("#events");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    assert.equal(await frameOf(page), 1);
  }));

test("bytecode shows its bytes, flag and variables, opcode by opcode", () => {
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
    assert.equal(await variable(page, "$half"), "0.5");
    assert.equal(await variable(page, "3@"), "-2147483648");
    await page.keyboard.press("ArrowUp");
    assert.match(await page.innerText("#opcodes .now"), /^0038 IS_INT_VAR_EQUAL_TO_NUMBER \$clock 7\s+false$/);
    assert.equal(await page.innerText("#flag"), "true");
    assert.match(await page.innerText("#bytes"), /38 00 02 08 00 04 07$/);
    await row(page, "opcodes", "DISPLAY_ONSCREEN_TIMER").click();
    assert.deepEqual(await page.locator("#variables span:first-child").allInnerTexts(), ["$clock"]);
    await scrub(page, 11);
    assert.equal(await variable(page, "$clock"), "800");
  });
});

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
    await page.keyboard.press("End");
    assert.deepEqual([await variable(page, "$speed"), await variable(page, "$count")], ["2.5", "50"]);
    assert.equal(await page.locator("#events .row").count(), 2);
    await scrub(page, 20);
    assert.equal(await variable(page, "$count"), "20");
  });
});

test("a failed run opens at the instruction that failed, with the whole message", () =>
  replay(CHASE, async (page) => {
    assert.match(await page.innerText("#outcome"), /^Failed at 2:08/);
    assert.ok(await page.$eval("#failure", (box) => box.scrollHeight <= box.clientHeight));
    assert.match(await now(page, "listing"), /03A6/);
    assert.equal(await frameOf(page), 3883);
    assert.match(await page.innerText("#opcodes .now"), /^03A6 [^]*fails$/);
  }, { status: 1, viewport: { width: 400, height: 700 } }));

test("the keys still work after a choice from a menu", () =>
  replay(SHOOTING, async (page) => {
    await page.focus("#speed");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await frameOf(page), await page.inputValue("#speed")], [2, "1"]);
    await page.keyboard.press("ArrowDown");
    assert.deepEqual([await frameOf(page), await page.inputValue("#speed")], [2, "4"]);
  }));

test("a long list of events shows the latest", () => {
  const script = lua(`dodo.mission("m", function(game)
    for turn = 1, 400 do game:fire_rocket { from = { turn, 0, 9 }, direction = { 1, 2, 3 } } game:step(5) end
  end)`);
  return replay([script], async (page) => {
    for (const frame of [1, 1001, 2001]) {
      await scrub(page, frame);
      const list = await page.locator("#events").boundingBox();
      const latest = await page.locator("#events .now").boundingBox();
      assert.ok(latest.y >= list.y && latest.y + latest.height <= list.y + list.height + 1);
    }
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
    assert.equal(await page.innerText("h1"), name);
    assert.ok((await page.innerText("#failure")).includes(name));
    await page.selectOption("#games", "0");
    assert.equal(await page.innerText("h1"), "{{page.css}} <!-- \ufffd");
    assert.ok(await page.isHidden("#failure"));
    assert.match(await page.innerText("#events"), /<b>%2 for 100 ms[^]*<B>%2[^]* 007 [^]* -0 /);
    assert.equal(await page.locator("img, #events b").count(), 0);
  }, { status: 1 });
});

test("a nine-minute flight, polled in every frame, is small and right to its end", async () => {
  const inLua = lua(`dodo.mission("long", function(game)
    game.op.start_drug_drop_off()
    while game.time < 520000 and not game.op.has_drop_off_plane_been_shot_down() do
      game.op.print_with_number_now("LEFT", 520000 - game.time, 100, 1)
      game:step()
      game.op.find_drop_off_plane_coordinates()
    end
  end)`);
  const inBytecode = write("long.sasm", `0358:\n:again\nWAIT 0\n035A: $x $y $z\n0359:\nGOTO_IF_FALSE @again`);
  for (const run of [[inLua], [inBytecode, "--for", "520s"]]) {
    await replay([...run, "--frame-ms", "16"], async (page, _, size) => {
      assert.ok(size < 2e6, `${size} bytes`);
      await scrub(page, 32000);
      const [x, y, z] = await cells(page, "drop_off");
      if (run[0] === inLua) assert.ok((await page.innerText("#opcodes")).includes(`${x}, ${y}, ${z}`));
      else assert.equal(Number(await variable(page, "$x")).toFixed(2), x);
      assert.ok((await page.locator("main *").count()) < 2000);
    });
  }
});

test("past the limit the page says so", () => {
  const script = write("spin.sasm", `:again\n${"ADD_VAL_TO_INT_VAR $n 1\n".repeat(500)}WAIT 0\nGOTO @again`);
  return replay([script, "--for", "10m"], async (page) => {
    assert.match(await page.innerText("#notice"), /Recording stopped at its size limit/);
    assert.equal(await page.innerText("#outcome"), "Still running");
  });
});

test("a run with little or nothing in it still opens", async () => {
  await replay([lua("")], async (page) => assert.match(await page.innerText("#notice"), /no game/));
  await replay([lua("dodo.new { game = 'sa' }")], async (page) => {
    for (const key of ["Space", "End", "ArrowUp", "n", "a", "f", "0"]) await page.keyboard.press(key);
    assert.equal(await frameOf(page), 1);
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
const busy = (check, screen) => replay([write("busy.sasm", BUSY), "--for", "30s"], check, screen);

test("among hundreds of opcodes a frame, an event selects its own opcode, thread and aircraft", () =>
  busy(async (page) => {
    const perFrame = await page.evaluate(() => player.recording.steps.length / player.recording.frames);
    assert.ok(perFrame > 390, `${perFrame} a frame`);
    assert.match(await page.innerText("#outcome"), /^Still running at 0:30/);
    for (const key of ["M_PASS", "REWARD"]) {
      await row(page, "events", key).click();
      assert.equal(await frameOf(page), 21);
      for (const list of ["events", "opcodes", "listing"]) assert.match(await now(page, list), new RegExp(key));
      assert.match(await page.innerText("#thread"), /^main, thread 1$/);
    }
    await page.keyboard.press("p");
    assert.match(await now(page, "opcodes"), /M_PASS/);
    await row(page, "events", "spawn drop_off").click();
    assert.match(await now(page, "opcodes"), /START_DRUG_DROP_OFF/);
    assert.match(await now(page, "things"), /^drop_off/);
  }));

test("the buttons move by a frame or an opcode, and keep to the thread", () =>
  busy(async (page) => {
    await row(page, "events", "REWARD").click();
    await page.click("[aria-label='Previous opcode']");
    assert.match(await now(page, "listing"), /\$score 7/);
    await page.click("[aria-label='Next opcode']");
    assert.match(await now(page, "listing"), /REWARD/);
    await page.click("[aria-label='Next frame']");
    assert.deepEqual([await frameOf(page), await page.innerText("#thread")], [22, "main, thread 1"]);
    await page.click("[aria-label='Previous frame']");
    assert.equal(await frameOf(page), 21);
    await page.keyboard.press("ArrowDown");
    assert.match(await page.innerText("#thread"), /^worker/);
    await page.click("[aria-label='Next frame']");
    assert.match(await page.innerText("#thread"), /^worker/);
  }));

test("the opcodes can be scrolled and searched, with their thread in sight", () =>
  busy(async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("m_pass");
    await page.keyboard.press("Enter");
    assert.match(await now(page, "opcodes"), /PRINT_BIG 'M_PASS'/);
    assert.equal(await page.innerText("#found"), "1 of 2");
    await page.$eval("#opcodes", (list) => (list.scrollTop += 100 * list.querySelector(".row").offsetHeight));
    await page.waitForSelector("#top-thread:has-text('worker')");
    assert.deepEqual([await page.innerText("#top-frame"), await frameOf(page)], ["frame 22", 21]);
    await page.fill("#find", "never");
    assert.equal(await page.innerText("#found"), "never runs");
    await page.fill("#find", "$turns 1");
    await page.keyboard.press("Escape");
    await page.keyboard.press("End");
    await page.keyboard.press("[");
    assert.match(await page.innerText("#found"), /^(\d+) of \1$/);
    assert.match(await now(page, "opcodes"), /\$turns 1/);
    await row(page, "listing", "M_PASS").click();
    assert.equal(await frameOf(page), 21);
  }));

test("a variable is marked only when it changes, with its old value, and leads to the change", () =>
  busy(async (page) => {
    const changed = () => page.locator("#variables .changed span:first-child").allInnerTexts();
    await row(page, "events", "REWARD").click();
    assert.deepEqual(await rowCells(page, "variables", "$score"), ["$score", "0 →", "7"]);
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await changed(), ["$turns"]);
    await scrub(page, 2); // in which $score is first read
    assert.deepEqual([await changed(), await variable(page, "$score")], [["$turns"], "0"]);
    await scrub(page, 500);
    await row(page, "variables", "$score").click();
    assert.equal(await frameOf(page), 21);
    assert.match(await now(page, "opcodes"), /\$score 7/);
  }));

test("a package is drawn from the opcode that makes it", () =>
  busy(async (page) => {
    await row(page, "events", /package/).click();
    assert.match(await now(page, "things"), /^pickup[^]*1500.00\s+700.00/);
    const withIt = await pixels(page, "#map");
    await page.keyboard.press("ArrowUp");
    assert.notEqual(await pixels(page, "#map"), withIt);
  }).then(() =>
    replay([write("busy.sasm", BUSY), "--for", "1s", "--no-stage"], async (page) => {
      await row(page, "events", /package/).click();
      assert.match(await now(page, "things"), /^package[^]*1500.00\s+700.00/);
    }),
  ));

test("the list of events does not move under the pointer", () => {
  const script = lua(`dodo.mission("m", function(game)
    for turn = 1, 200 do game.op.print_now("T" .. turn, 100, 1) game:step(2) end
  end)`);
  return replay([script], async (page) => {
    await scrub(page, 200);
    const { x, y, height } = await page.locator("#events").boundingBox();
    const top = () => page.$eval("#events", (list) => list.scrollTop);
    const before = await top();
    for (const down of [3, height - 3]) {
      await page.mouse.click(x + 50, y + down);
      assert.equal(await top(), before);
    }
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.getElementById("scrub").value > 260);
    assert.equal(await top(), before);
  });
});

test("on a phone, a scroll that starts on a row changes nothing, and marks are large and apart", () =>
  busy(async (page) => {
    await page.locator("#opcodes").scrollIntoViewIfNeeded();
    await page.evaluate(() => scrollBy(0, 150));
    const { x, y } = await page.locator("#opcodes").boundingBox();
    const touch = await page.context().newCDPSession(page);
    const before = [await now(page, "listing"), await page.$eval("#opcodes", (list) => list.scrollTop)];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 99, y: y + 110 }] });
    for (const down of [90, 60, 30]) {
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 99, y: y + down }] });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.waitForFunction((top) => document.getElementById("opcodes").scrollTop > top, before[1]);
    assert.deepEqual([await frameOf(page), await now(page, "listing")], [1, before[0]]);
  }, PHONE).then(() =>
    replay(SHOOTING, async (page) => {
      const boxes = await page.$$eval("#marks button", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      assert.ok(boxes.length > 2);
      for (const [i, box] of boxes.entries()) assert.ok(box.width >= 32 && box.left >= (boxes[i - 1]?.right ?? 0) - 1);
      for (const text of [/shot_down/, /033C turns true/]) {
        await page.tap("#marks .shot_down");
        assert.match(await now(page, "events"), text);
      }
    }, PHONE),
  ));

test("an opcode that fails in Lua is listed, whether or not the mission catches that", () => {
  const script = lua(`dodo.mission("m", function(game)
    pcall(game.op.find_drop_off_plane_coordinates)
    game:step()
    game.op.find_drug_plane_coordinates()
  end)`);
  return replay([script], async (page) => {
    assert.match(await now(page, "opcodes"), /^03A6 [^]*fails$/);
    assert.match(await now(page, "listing"), /^5\s+game.op.find_drug_plane/);
    assert.match(await row(page, "opcodes", "035A").innerText(), /fails$/);
  }, { status: 1 });
});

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
    await row(page, "events", "created char").click();
    assert.match(await now(page, "opcodes"), /CREATE_CHAR/);
    assert.match(await now(page, "things"), /^char \d+\s+health 100[^]*100.00\s+200.00/);
    const map = await pixels(page, "#map");
    await page.keyboard.press("ArrowDown");
    assert.match(await now(page, "things"), /150.00\s+200.00/);
    assert.notEqual(await pixels(page, "#map"), map);
    await row(page, "events", "died char").click();
    assert.match(await now(page, "things"), /dead/);
    assert.match(await now(page, "listing"), /guard:kill/);
    await page.keyboard.press("End");
    assert.match(await now(page, "events"), /restored/);
    assert.deepEqual([await frameOf(page), await page.innerText("#range")], [3, "does not exist"]);
  });
});

test("a run that cannot be loaded shows why, and nothing to play", async () => {
  for (const [name, text, why] of [["bad.lua", "(", /bad.lua:1: /], ["bad.sasm", "WAIT", /bad.sasm:1:/]]) {
    await replay([write(name, text)], async (page) => {
      assert.match(await page.innerText("#failure"), why);
      assert.ok(await page.isHidden("#player"));
    }, { status: 2 });
  }
});

for (const [name, run, width, height, colorScheme] of [
  ["laptop", SHOOTING, 1366, 768, "light"],
  ["projector", CHASE, 1920, 1080, "dark"],
  ["old-projector", CHASE, 1024, 768, "light"],
  ["pane", CHASE, 520, 520, "light"],
  ["phone", SHOOTING, 390, 800, "dark"],
]) {
  test(`it fits the ${name}, in ${colorScheme}`, () =>
    replay(run, async (page) => {
      await page.keyboard.press("n");
      await page.keyboard.press(run === CHASE ? "Shift+ArrowLeft" : "n");
      const style = await page.$eval("html", (html) => ({
        scheme: getComputedStyle(html).colorScheme,
        width: html.scrollWidth,
        height: html.scrollHeight,
      }));
      const { SCREENSHOTS } = process.env;
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
      assert.deepEqual(style, { scheme: colorScheme, width, height: width < 1000 ? style.height : height });
    }, { status: run === CHASE ? 1 : 0, viewport: { width, height }, colorScheme }));
}
