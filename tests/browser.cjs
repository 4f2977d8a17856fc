// Uses the pages that `cli/page.rs` wrote into the working folder, in headless Chromium.
// CHROMIUM names the browser; without it, `chromium` is looked up on the PATH.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"];

let browser;
before(async () => (browser = await chromium.launch({ executablePath, args })));
after(() => browser.close());

/** A test of one page, which fails on any console message, script error or request for another file. */
function onPage(name, folder, options, use) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const url = pathToFileURL(path.resolve(folder, "report.html")).href;
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error));
    page.on("request", (request) => request.url() === url || complaints.push(request.url()));
    await page.goto(url);
    await use(page);
    assert.deepEqual(complaints, []);
  });
}

const cell = (page, number) => page.locator(`[data-cell="${number}"]`);
const status = (page) => page.locator("#status").textContent();
const marks = async (cells) => (await cells.allTextContents()).map((text) => (/^[XO]$/.test(text) ? text : ".")).join("");
const played = (page) => marks(page.locator("[data-cell]"));

onPage("1, 9, 7, 8 beats smart, and undo takes a move back", "smart", {}, async (page) => {
  for (const number of [1, 9]) await cell(page, number).click();
  assert.match(await status(page), /played 3, by step 4 \(open-row\)/);
  assert.match(await cell(page, 7).textContent(), /win/);
  for (const number of [7, 8]) await cell(page, number).click();
  assert.equal(await status(page), "You win!");
  assert.equal(await played(page), "X.OOO.XXX");
  await page.click("#undo");
  await page.click("#undo");
  assert.equal(await played(page), "X.O.O...X");
});

onPage("the keyboard plays, and the robot can start", "smart", {}, async (page) => {
  await page.getByLabel("The robot").press("Space");
  await cell(page, 1).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.equal(await played(page), ".O..X.X..");
});

onPage("the reader chooses among a random robot's moves", "silly", {}, async (page) => {
  await page.getByLabel("You", { exact: true }).check();
  await cell(page, 5).click();
  assert.equal(await page.locator(".option").count(), 8);
  for (const number of [2, 1]) await cell(page, number).click();
  assert.equal(await played(page), "XO..X....");
  await page.click("#roll");
  assert.equal((await played(page)).match(/O/g).length, 2);
});

onPage("a losing position replays move by move", "smart", {}, async (page) => {
  const figure = page.locator('figure[data-game^="1 5 9 3"]');
  const board = () => marks(figure.locator(".board > *"));
  assert.equal(await board(), "X...O...X");
  await figure.getByLabel("One move on").click();
  assert.equal(await board(), "X.O.O...X");
  await figure.getByLabel("To the start").click();
  assert.equal(await board(), ".........");
});

onPage("everything but the playing is there without scripts", "smart", { javaScriptEnabled: false }, async (page) => {
  assert.equal(await page.locator("h1").innerText(), "smart can be beaten");
  assert.equal(await page.locator("figure .board:visible").count(), 9);
  assert.equal(await page.locator("#steps tbody tr:visible").count(), 7);
  assert.equal(await page.locator("button:visible").count(), 0);
});

for (const folder of ["odd", "compare"]) {
  onPage(`a name stays text in ${folder}`, folder, {}, async (page) => {
    assert.match(await page.locator("h1").innerText(), /<\/script><b>/);
    assert.equal(await page.locator("b:not(.board b)").count(), 0);
  });
}

for (const folder of ["smart", "compare", "wide"]) {
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
  onPage(`${folder} fits a dark phone`, folder, phone, async (page) => {
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    assert.equal(await page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(22, 24, 27)");
  });
}
