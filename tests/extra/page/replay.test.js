// The replay page in Chromium. Every test also fails on a console error or a network request.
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
const cells = (page, name) => page.locator(`#aircraft tr:has(th:text-is("${name}")) td`).allInnerTexts();
const variable = (page, name) => page.innerText(`#variables div:has(dt:text-is("${name}")) dd`);
const pixels = (page, id) => page.$eval(id, (canvas) => canvas.toDataURL());

const SHOOTING = ["scripts/lessons/6-shooting.lua"];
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
        const { aircraft, rockets } = player.recording.sky(i + 1);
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
    const hit = Number(out.match(/frame (\d+): hit/)[1]);
    await page.click("#events button:has-text('hit drug_run')");
    assert.equal(await frameOf(page), hit);
    assert.ok(parseFloat((await page.innerText("#range")).replace("rocket", "")) < 25);
    await page.click("#marks .shot_down");
    assert.equal(await frameOf(page), hit + 62);
    assert.equal(await page.innerText("#range"), "hit 62 frames ago");
    assert.equal(await page.innerText("#flag"), "false");
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.innerText("#flag"), "true");
    assert.match(await page.innerText("#opcodes .now"), /033C HAS_DRUG_PLANE_BEEN_SHOT_DOWN\s+true/);
    assert.equal(await page.innerText("#flights"), "drug_run shot down");
  }));

test("the keyboard does everything", () =>
  replay(SHOOTING, async (page, out) => {
    const [rocket, hit, last] = ["rocket", "hit", "033C"].map((word) => Number(out.match(`(\\d+): ${word}`)[1]));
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
    await page.focus("#events button");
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
    await page.click("#opcodes li:has-text('DISPLAY_ONSCREEN_TIMER')");
    assert.deepEqual(await page.locator("#variables dt").allInnerTexts(), ["$clock"]);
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
    assert.equal(await page.locator("#events li").count(), 2);
    await scrub(page, 20);
    assert.equal(await variable(page, "$count"), "20");
  });
});

test("a failure is an event, which leads to the instruction that failed", () =>
  replay(CHASE, async (page) => {
    await page.click("#events .failure");
    assert.equal(await frameOf(page), 3883);
    assert.match(await page.innerText("#opcodes .now"), /^03A6 [^]*fails$/);
  }, { status: 1 }));

test("the keys still work after a choice from a menu", () =>
  replay(SHOOTING, async (page) => {
    await page.focus("#speed");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual([await frameOf(page), await page.inputValue("#speed")], [2, "1"]);
    await page.keyboard.press("ArrowDown");
    assert.deepEqual([await frameOf(page), await page.inputValue("#speed")], [2, "4"]);
  }));

test("a long list of events shows the latest, and whole rows only", () => {
  const script = lua(`dodo.mission("m", function(game)
    for turn = 1, 400 do game:fire_rocket { from = { turn, 0, 9 }, direction = { 1, 2, 3 } } game:step(5) end
  end)`);
  return replay([script], async (page) => {
    assert.ok(await page.isHidden("#opcodes"));
    for (const frame of [1, 1001, 2001]) {
      await scrub(page, frame);
      const [list, row] = [await page.locator("#events").boundingBox(), await page.locator("#events .now").boundingBox()];
      assert.ok(row.y >= list.y && row.y < list.y + list.height);
      for (const height of [row.y - list.y, list.height]) assert.equal(Math.round(height) % row.height, 0);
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
  const script = write("spin.sasm", ":again\nADD_VAL_TO_INT_VAR $n 1\nGOTO @again");
  return replay([script, "--max-instructions", "8000000"], async (page) => {
    assert.match(await page.innerText("#notice"), /Recording stopped at its size limit/);
    assert.match(await page.innerText("#failure"), /without a WAIT/);
  }, { status: 1 });
});

test("a run with little or nothing in it still opens", async () => {
  await replay([lua("")], async (page) => assert.match(await page.innerText("#notice"), /no game/));
  await replay([lua("dodo.new { game = 'sa' }")], async (page) => {
    for (const key of ["Space", "End", "ArrowUp", "n", "a", "f", "0"]) await page.keyboard.press(key);
    assert.equal(await frameOf(page), 1);
  });
});

for (const [name, run, width, height, colorScheme] of [
  ["laptop", SHOOTING, 1366, 768, "light"],
  ["projector", CHASE, 1920, 1080, "dark"],
  ["old-projector", CHASE, 1024, 768, "light"],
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
      assert.deepEqual(style, { scheme: colorScheme, width, height: name === "phone" ? style.height : height });
    }, { status: run === CHASE ? 1 : 0, viewport: { width, height }, colorScheme }));
}
