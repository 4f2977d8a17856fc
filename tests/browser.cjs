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
    page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
    await page.goto(url);
    await use(page);
    assert.deepEqual(complaints, []);
    await page.close();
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

onPage("the keyboard plays, and the bot can start", "smart", {}, async (page) => {
  await page.getByLabel("The bot").press("Space");
  await cell(page, 1).focus();
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.equal(await played(page), ".O..X.X..");
});

onPage("the playground is the first Tab stop, and takes digits", "smart", {}, async (page) => {
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".playground :focus").count(), 1);
  await page.keyboard.type("1978");
  assert.equal(await status(page), "You win!");
  assert.deepEqual(await page.locator(".playground .line").evaluateAll((line) => line.map((each) => each.dataset.cell)), ["7", "8", "9"]);
});

onPage("after Back, the game is that of the side chosen", "smart", {}, async (page) => {
  await page.getByLabel("The bot").check();
  await page.goto(`${page.url()}?elsewhere`);
  await page.goBack();
  assert.equal(await played(page), (await page.getByLabel("The bot").isChecked()) ? "....X...." : ".........");
  // A browser that restores the choice sends no `change` event.
  await page.getByLabel("You", { exact: true }).check();
  await page.evaluate(`document.querySelector("[value=robot]").checked = true; dispatchEvent(new Event("pageshow"))`);
  assert.equal(await played(page), "....X....");
});

for (const [folder, keys, beating, blunder] of [
  ["numpad", "7312", "play 7 6 9 3", "played 9"],
  ["pairs", "1,1 33 31 32", "play 1,1 2,3 1,3 3,3", "played 1,3"],
]) {
  onPage(`cells are named as in ${folder} throughout`, folder, {}, async (page) => {
    assert.ok((await page.locator(".keys").innerText()).includes(beating));
    const corner = beating.split(" ")[1];
    assert.equal(await page.locator(".heat small").first().innerText(), corner);
    const figure = page.locator("figure").first();
    await figure.getByLabel("To the start").click();
    assert.equal(await figure.locator(".board i").first().innerText(), corner);
    assert.equal((await cell(page, 1).innerText()).split("\n")[0], corner);
    await cell(page, 1).focus();
    await page.keyboard.type(keys);
    assert.equal(await played(page), "X.OOO.XXX");
    for (let moves = 0; moves < 2; moves++) await page.click("#undo");
    assert.ok((await status(page)).includes(blunder));
  });
}

onPage("a space or Enter within a cell's name plays nothing", "zero", {}, async (page) => {
  await cell(page, 3).focus();
  await page.keyboard.type("2 0");
  assert.equal(await played(page), "....O.X..");
  await page.keyboard.type("0\n1");
  assert.equal((await played(page)).replaceAll("O", "."), ".X....X..");
});

onPage("a half-typed name does not outlive its game", "zero", {}, async (page) => {
  await cell(page, 1).focus();
  await page.keyboard.type("2");
  await page.click("#restart");
  await page.keyboard.type("0");
  assert.equal(await played(page), ".........");
  await page.keyboard.type("0");
  assert.equal(await played(page), "X...O....");
});

onPage("the bot picks by its own chances", "leaning", {}, async (page) => {
  for (const [roll, board] of [[0.89, "X...O...."], [0.91, "X.......O"]]) {
    await page.evaluate(`Math.random = () => ${roll}; undefined`);
    for (const button of [page.locator("#restart"), cell(page, 1), page.locator("#roll")]) await button.click();
    assert.equal(await played(page), board);
  }
});

onPage("a game's missed line comes first, and its own marks are drawn", "referee", {}, async (page) => {
  assert.match(await page.locator("main > *").first().innerText(), /^The game does not see 3 5 7 as a win/);
  assert.match(await page.locator(".shortest").innerText(), /The bot is O/);
  assert.equal(await marks(page.locator(".strip .board").first().locator("> *")), "....O....");
  assert.equal(await played(page), "....O....");
  assert.equal(await status(page), "The bot played 5. Your move, as X.");
  const figure = page.locator("figure").first();
  for (const button of ["To the start", "One move on"]) await figure.getByLabel(button).click();
  assert.equal(await marks(figure.locator(".board > *")), "....O....");
});

onPage("a note's code is set as code", "game", {}, async (page) => {
  assert.doesNotMatch(await page.locator("main").innerText(), /`/);
  assert.ok((await page.locator(".note code").allInnerTexts()).includes("2 Hard"));
});

onPage("a traceback comes before the losses, and a forfeit is not called lost", "faulty", {}, async (page) => {
  assert.deepEqual(await page.locator("main > section").evaluateAll((all) => all.slice(0, 3).map((each) => each.className)), ["failures", "failures", "shortest"]);
  assert.match(await page.locator(".failures pre", { hasText: "too late" }).first().innerText(), /^faulty\.py, line 9: .*\nValueError/);
  assert.match(await page.locator("#results").innerText(), /100% forfeit/);
  assert.match(await page.locator("#openings").innerText(), /\d+ forfeited/);
});

onPage("a time-out is told, and is no defeat", "stalling", {}, async (page) => {
  assert.match(await page.locator("h1").innerText(), /is too slow as second mover/);
  assert.match(await page.locator(".failures h3").innerText(), /^time-out, in 1 position/);
  assert.match(await page.locator("#results").innerText(), /not known/);
});

onPage("a sample says so, under a name that is not ASCII", "José 李\uFFFF", {}, async (page) => {
  assert.match(await page.locator("h1").innerText(), /^José 李/);
  assert.match(await page.locator(".findings").innerText(), /loses at least \d/);
  assert.match(await page.locator(".notes").innerText(), /not a proof/);
  assert.match(await page.locator("#play").innerText(), /only the answers that were seen/);
});

onPage("four revisions get a curve, and each board marks the old and the new move", "four", {}, async (page) => {
  assert.equal(await page.locator(".curve .of-loss").first().evaluate((line) => line.points.length), 4);
  const cards = await page.locator(".differences .card").all();
  assert.ok(cards.length > 3);
  for (const card of cards.slice(0, 12)) {
    for (const age of ["old", "new"]) {
      const told = (await card.locator("p", { hasText: `(${age})` }).innerText()).split(" plays ")[1].match(/\d/g);
      assert.deepEqual(await card.locator(`[data-played=${age}], [data-played=both]`).allTextContents(), told);
    }
  }
});

onPage("every cause of a forfeit has its error text and a replay", "faulty", {}, async (page) => {
  const cards = page.locator(".failures", { hasText: "as second mover" }).locator(".card");
  const [illegal, crash] = await cards.allInnerTexts();
  assert.match(illegal, /^illegal-cell, in \d+ positions/);
  assert.match(crash, /^crash, in \d+ positions.*<b>too late/s);
  await cards.last().getByLabel("To the start").first().click();
  assert.equal(await marks(cards.last().locator(".board").first().locator("> *")), ".........");
});

onPage("the playground opens on a live board, and gives a forfeit's cause", "faulty", {}, async (page) => {
  const fault = page.locator("[data-fault-of]:visible");
  assert.equal(await status(page), "Your move, as X.");
  assert.equal(await fault.count(), 0);
  for (const number of [9, 5]) await cell(page, number).click();
  assert.match(await fault.innerText(), /^illegal-cell/);
  await page.getByLabel("The bot").check();
  assert.match(await fault.innerText(), /^crash.*no opening/s);
});

/** How many different boards the turns and mirrors of a square one make. */
function images(board) {
  const side = Math.sqrt(board.length);
  const moved = (text, from) => [...text].map((_, index) => text[from(Math.floor(index / side), index % side)]).join("");
  const turn = (text) => moved(text, (row, column) => (side - 1 - column) * side + row);
  const turns = [board, turn(board), turn(turn(board)), turn(turn(turn(board)))];
  return new Set(turns.flatMap((text) => [text, moved(text, (row, column) => column * side + row)])).size;
}

// A robot that may play any cell goes wrong in every image of a position.
onPage("mirror images are counted in full where the list is cut", "silly", {}, async (page) => {
  const cards = await page.locator(".groups .card").all();
  assert.ok(cards.length > 12);
  for (const card of cards) {
    const count = (await card.locator("h3").textContent()).match(/(\d+) mirror images$/)?.[1] ?? 1;
    assert.equal(Number(count), images(await marks(card.locator(".board").first().locator("> *"))));
  }
});

onPage("a side that is lost from the start is blamed on no move", "4x3", {}, async (page) => {
  assert.match(await page.locator("h1").innerText(), /as every bot can/);
  assert.match(await page.locator(".shortest").innerText(), /lost from the start/);
  assert.equal(await page.locator(".shortest .losing").count(), 0);
  assert.equal(await page.getByText("Where it goes wrong").count(), 0);
});

onPage("a step that got worse comes first", "setback", {}, async (page) => {
  const first = page.locator(".findings li").first();
  assert.equal(await first.getAttribute("class"), "bad");
  assert.match(await first.innerText(), /from smart-v2 to smart: 12 lost games become 17/);
  assert.match(await page.locator(".differences h2").first().innerText(), /smart-v2 to smart, as second mover/);
  assert.match(await page.locator("main").innerText(), /optimal, the bot that/);
});

onPage("the baseline and the units of the steps are explained", "smart", {}, async (page) => {
  assert.match(await page.locator("#results").innerText(), /silly .* any free cell at random/);
  assert.deepEqual((await page.locator("#steps th.number").allTextContents()).slice(0, 2), ["Positions decided", "Wrong moves"]);
});

onPage("the reader chooses among a random bot's moves", "silly", {}, async (page) => {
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
  for (let moves = 0; moves < 3; moves++) await figure.getByLabel("One move on").click();
  assert.match(await figure.innerText(), /The user wins/);
  assert.equal(await marks(figure.locator(".line")), "XXX");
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

const narrow = { viewport: { width: 390, height: 844 } };

for (const [folder, why] of [["smart", "threw the game"], ["game", "That explains"]]) {
  onPage(`the first screen of ${folder} has the verdict, the game and why`, folder, narrow, async (page) => {
    for (const part of [page.locator("h1"), page.locator(".keys"), page.locator(".strip"), page.getByText(why)]) {
      const { y, height } = await part.first().boundingBox();
      assert.ok(y + height <= narrow.viewport.height, `${part} ends at ${y + height}`);
    }
  });
}

for (const folder of ["4x4", "4x3"]) {
  onPage(`no number of the heat map breaks on ${folder}`, folder, narrow, async (page) => {
    const linesOfNumbers = await page.locator(".heat div > *").evaluateAll((parts) =>
      parts.map((part) => {
        const number = part.ownerDocument.createRange();
        number.setStart(part.firstChild, 0);
        number.setEnd(part.firstChild, part.textContent.split(" ")[0].length);
        return number.getClientRects().length;
      }),
    );
    assert.deepEqual([...new Set(linesOfNumbers)], [1]);
  });
}

onPage("names stay in view while a table scrolls", "setback", narrow, async (page) => {
  const table = page.locator(".scroll").first();
  assert.ok(await page.locator(".scroll-hint").first().isVisible());
  assert.ok((await table.evaluate((box) => ((box.scrollLeft = 1000), box.scrollLeft))) > 0);
  assert.equal((await table.locator("tbody th").first().boundingBox()).x, (await table.boundingBox()).x);
});

onPage("a table that fits does not say that it scrolls", "setback", {}, async (page) => {
  assert.equal(await page.locator(".scroll-hint:visible").count(), 0);
});

for (const folder of ["smart", "four", "referee", "compare", "wide", "faulty", "4x4"]) {
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
  onPage(`${folder} fits a dark phone`, folder, phone, async (page) => {
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    assert.equal(await page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(22, 24, 27)");
  });
}
