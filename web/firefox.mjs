// @ts-check
// Plays a game and a step of a lesson in Firefox, from a server and from the single file.
//
// Usage: xvfb-run node web/firefox.mjs DIST     Firefox has no WebGL without a display.
// FIREFOX names the browser, if it is not `firefox-esr` on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
// Playwright is made for a patched Firefox of its own. Puppeteer drives the one that people have.
import puppeteer from "puppeteer-core";
import { serve } from "./serve.mjs";

const [dist = "dist"] = process.argv.slice(2);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
  headless: false,
  defaultViewport: { width: 1280, height: 800 },
  extraPrefsFirefox: { "webgl.force-enabled": true },
});
after(() => browser.close());

const addresses = { "a server": await serve(dist), "the single file": pathToFileURL(join(dist, "noughts.html")).href };
for (const [name, address] of Object.entries(addresses)) {
  test(`Firefox plays from ${name}`, async () => {
    const page = await browser.newPage();
    /** @param {string} text */
    const says = (text) =>
      page.waitForFunction((text) => document.getElementById("status")?.textContent?.includes(text), { timeout: 90_000 }, text).catch(async () => {
        assert.fail(`expected "${text}", but it says "${await page.evaluate(() => document.body.innerText)}"`);
      });
    await page.goto(address);
    await says("The ROM is classic: perfect");
    await page.mouse.move(97, 469);
    await pause(500);
    await page.mouse.click(97, 469, { delay: 50 });
    await says("Address 64 holds 05");
    await page.keyboard.press("4");
    await says("Address 8264 holds 01");
    await page.keyboard.press("l");
    await pause(1000);
    await page.keyboard.press("1");
    await says("Put your X on tile 7");
    await page.keyboard.press("7");
    await says("One sensor fired");
    await page.close();
  });
}
