// What the tests of both pages share: the browser that $BROWSER names, and a folder for their files.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import puppeteer from "puppeteer-core";

const { BROWSER = "chromium", SCREENSHOTS } = process.env;
export const PATIENCE = 120_000; // This only guards against a hang: no test is about speed.
export const isFirefox = BROWSER.startsWith("firefox");
/** Downloads arrive here too. */
export const folder = mkdtempSync(join(tmpdir(), "dodo-page-"));

const browser = await puppeteer.launch({
  browser: isFirefox ? "firefox" : "chrome",
  executablePath: execSync(`command -v ${BROWSER}`).toString().trim(),
  args: !isFirefox && process.getuid() === 0 ? ["--no-sandbox"] : [],
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": folder },
  timeout: PATIENCE,
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

// Opens a page with empty storage, and gives it to `check`. The test also fails on an error in the page,
// a dialog other than a confirmation, or a request for anything but the page.
export async function open(url, check, viewport = { width: 1366, height: 768 }) {
  const downloadBehavior = { policy: "allow", downloadPath: folder };
  const context = await browser.createBrowserContext(isFirefox ? {} : { downloadBehavior });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("request", (request) => {
    if (!/^(blob|data|about):/.test(request.url()) && !request.url().startsWith(url.split("#")[0]))
      troubles.push(request.url());
  });
  page.on("dialog", (dialog) => {
    if (dialog.type() !== "confirm") troubles.push(dialog.message());
    return dialog.accept();
  });
  try {
    await page.setViewport(viewport);
    await page.goto(url);
    await check(page);
  } finally {
    await context.close();
    assert.deepEqual(troubles, []);
  }
}

export const textOf = (page, selector) => page.$eval(selector, (found) => found.textContent);

// Waits until some element that the selector finds has this text in it.
export async function sees(page, selector, part) {
  const holds = (where, text) => [...document.querySelectorAll(where)].some((one) => one.textContent.includes(text));
  await page.waitForFunction(holds, { polling: 50 }, selector, part).catch(async () => {
    const texts = await page.$$eval(selector, (all) => all.map((one) => one.textContent));
    assert.fail(`no "${part}" in ${selector}: ${texts}`);
  });
}

// Presses each key, or each chord such as "Control+a", in turn.
export async function press(page, ...chords) {
  for (const keys of chords.map((chord) => chord.split(/(?<=.)\+/))) {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.reverse()) await page.keyboard.up(key);
  }
}

// Saves a picture of the page, if $SCREENSHOTS names a folder.
export async function photograph(page, name) {
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}-${BROWSER}.png`), fullPage: true });
}
