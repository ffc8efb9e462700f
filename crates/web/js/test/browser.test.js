// The package in a real browser: in a plain page, in a worker, and under Vite, where the example is played.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { serveFolder } from "./static-host.js";

const executablePath = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
after(() => browser.close());

async function visit(url, act) {
  const [page, errors, fetched] = [
    await browser.newPage({ viewport: { width: 1100, height: 800 } }),
    [],
    [],
  ];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(url);
  await act(page, fetched).finally(() => assert.deepEqual(errors, []));
  await page.close();
}

test("a plain page and its worker load only what they import", async (context) => {
  const server = await serveFolder(".");
  context.after(server.close);
  await visit(`${server.url}/node_modules/gridwise/package.json`, async (page, fetched) => {
    const costs = await page.evaluate(async () => {
      const script = `
        import init, { PathMap } from "${new URL("path.js", location)}";
        await init();
        export const cost = PathMap.fromCosts(3, 2, [1, Infinity, 1, 1, 2, 1]).find([0, 0], [2, 0]).cost;
        if (!globalThis.document) postMessage(cost);`;
      const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      const worker = new Worker(url, { type: "module" });
      const answer = new Promise((resolve) => worker.addEventListener("message", resolve));
      return [(await import(url)).cost, (await answer).data];
    });
    assert.deepEqual(costs, [5, 5]);
    assert.deepEqual(
      [...new Set(fetched.flatMap((url) => url.match(/\w+\.wasm$/) ?? []))],
      ["path_bg.wasm"],
    );

    const [here, there] = await page.evaluate(async () => {
      const { default: init, generate, generateAsync } = await import("./index.js");
      await init();
      return [
        generate("crypt", { seed: 1 }).toText(),
        (await generateAsync("crypt", { seed: 1 })).toText(),
      ];
    });
    assert.equal(here, there);
  });
});

const VITE = { root: "example", logLevel: "error" };

test("the example starts under Vite's development server", async (context) => {
  const server = await (await createServer({ ...VITE, server: { port: 0 } })).listen();
  context.after(() => server.close());
  await visit(`${server.resolvedUrls.local[0]}?seed=1`, (page) =>
    page.getByText("24 chosen").waitFor(),
  );
});

test("the example, built by Vite, is played", async (context) => {
  await build(VITE);
  const server = await preview({ ...VITE, preview: { port: 0 } });
  context.after(() => server.close());
  await visit(`${server.resolvedUrls.local[0]}?seed=1`, async (page) => {
    await page.getByText("24 chosen, 0 arrived").waitFor();
    const canvas = page.locator("canvas");
    const position = ([x, y]) => ({ x: x * 24 + 12, y: y * 24 + 12 });
    const [goal, halfway] = await page.evaluate(() => {
      const costs = map.field({ to: [4, 4] }).costs();
      const cell = costs.findLastIndex((cost) => cost > 20 && cost < 30);
      const goal = [cell % map.width, Math.floor(cell / map.width)];
      return [goal, [...map.find([4, 4], goal).path.slice(-12, -10)]];
    });

    for (const cost of [Infinity, 1]) {
      await canvas.click({ position: position(halfway), modifiers: ["Shift"] });
      await page.waitForFunction(([cell, cost]) => map.cost(cell) === cost, [halfway, cost]);
    }
    await canvas.click({ position: position(goal) });
    await page.getByText("24 arrived").waitFor();
    const cells = await page.evaluate(() => crowd.members().map((unit) => `${unit.at}`));
    assert.equal(new Set(cells).size, 24);
    assert.ok(cells.includes(`${goal}`));
    await page.screenshot({ path: "example.png" });

    await canvas.dragTo(canvas, {
      sourcePosition: position([0, 0]),
      targetPosition: position([3, 3]),
    });
    await page.getByText(": 0 chosen").waitFor();
  });
});
