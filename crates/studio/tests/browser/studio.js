// A running `gridwise studio` and a Chromium, with a user's moves on a page.
//
// GRIDWISE names the binary (default: target/debug/gridwise), and CHROMIUM the browser.
// GRIDWISE_STATIC names the folder of the studio without a server, to test that form instead.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { geometryOf } from "../../web/shared/isometric.js";
import { serveFolder } from "./static-host.js";

/** @typedef {import("playwright-core").BrowserContextOptions} Options */
/** @typedef {[x: number, y: number]} Xy */

const BINARY = resolve(process.env.GRIDWISE ?? "target/debug/gridwise");

/** @typedef {Awaited<ReturnType<typeof launch>>["visit"]} Open */

export const STATIC = process.env.GRIDWISE_STATIC;

/** Takes the place of `shared/link.js`, and gives requests to `meddle` if there is one. */
const TAPPED_LINK = `
  import { send as real } from "./link.js?real";
  export { SILENCE } from "./link.js?real";
  export const send = (route, options) =>
    globalThis.meddle?.(route, options, real) ?? real(route, options);`;

async function serve() {
  // A host may have it under any path.
  if (STATIC) return serveFolder(STATIC, "/tools/studio");
  const server = spawn(BINARY, ["studio", "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: line.match(/http:\S+/)[0], close: () => server.kill() };
}

export async function launch() {
  const executablePath = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const server = await serve();
  return {
    /** Opens a view for a visitor who has not been before. @param {string} view @param {(visit: Visit) => Promise<void>} act @param {Options} [options] */
    async visit(view, act, options) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        reducedMotion: "reduce",
        serviceWorkers: "block",
        ...options,
      });
      const visit = new Visit(await context.newPage());
      try {
        await visit.page.goto(`${server.url}/#${view}`);
        await visit.settle();
        await act(visit);
        assert.deepEqual(visit.errors, [], "the console has errors");
      } finally {
        await context.close();
        rmSync(visit.folder, { recursive: true });
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export class Visit {
  /** @type {string[]} */
  errors = [];
  /** Where downloads go, and commands run. */
  folder = mkdtempSync(join(tmpdir(), "gridwise-"));
  /** The grid that cells are meant on. @type {import("../../web/shared/types.js").Shape} */
  shape = { width: 1, height: 1, layout: "square" };

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    this.view = page.locator(".view:not([hidden])");
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  /** Waits until the view has no work in hand, and has been drawn. */
  async settle() {
    const frame = () => this.page.evaluate(() => new Promise(requestAnimationFrame));
    await frame();
    await this.page.locator(".view[aria-busy=false]:not([hidden])").waitFor();
    await frame();
  }

  /** @param {string} selector */
  text(selector) {
    return this.view.locator(selector).filter({ visible: true }).first().innerText();
  }

  /** The caption of a board. */
  async caption(board = 0) {
    return (await this.#board(board).locator("figcaption").innerText()).replace(/\s+/g, " ");
  }

  /** The error on show. */
  alert() {
    this.forgiveRefusals();
    return this.text("[role=alert]");
  }

  /** Chromium logs each refusal, which is no fault where one is expected. */
  forgiveRefusals() {
    this.errors = this.errors.filter((error) => !/responded with a status of 4(00|13)/.test(error));
  }

  /** What a labelled list offers. @param {string} label */
  choices(label) {
    return this.view.getByLabel(label, { exact: true }).locator("option").allInnerTexts();
  }

  /** @param {string} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  /** Sets a labelled control. @param {string} label @param {string | number | boolean} value */
  async set(label, value) {
    const control = this.view.getByLabel(label, { exact: true });
    if (typeof value === "boolean") await control.setChecked(value);
    else if (await control.evaluate((it) => it.tagName === "SELECT"))
      await control.selectOption(`${value}`);
    else await control.fill(`${value}`);
    await control.blur();
    await this.settle();
  }

  /** @param {string} key */
  async key(key) {
    await this.page.keyboard.press(key);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /**
   * Reloads, after which `meddler` runs in the page for each request, and may answer it.
   * @param {(route: string, options: any, send: (route: string, options: object) => Promise<Response>) => Promise<unknown> | undefined} meddler
   */
  async meddle(meddler) {
    const tapped = { contentType: "text/javascript", body: TAPPED_LINK };
    await this.page.route("**/shared/link.js", (route) => route.fulfill(tapped));
    await this.reload();
    await this.page.evaluate(`void (globalThis.meddle = ${meddler})`);
  }

  /** Opens the same page beside this one. @param {(visit: Visit) => Promise<void>} act */
  async inAnotherTab(act) {
    const other = new Visit(await this.page.context().newPage());
    rmSync(other.folder, { recursive: true });
    await other.page.goto(this.page.url());
    await other.settle();
    await act(other);
    assert.deepEqual(other.errors, [], "the console has errors");
  }

  /** Reloads with a view's work stored as the first release stored it. @param {string} view @param {object} saved */
  async restore(view, saved) {
    await this.settle();
    await this.page.evaluate(
      async ({ view, saved }) => {
        const opening = indexedDB.open("gridwise", 1);
        await new Promise((resolve) => opening.addEventListener("success", resolve));
        const saving = opening.result.transaction("views", "readwrite");
        saving.objectStore("views").put(saved, view);
        await new Promise((resolve) => saving.addEventListener("complete", resolve));
      },
      { view, saved },
    );
    await this.reload();
  }

  /** Where a cell's middle is on the page. @param {Xy} cell @returns {Promise<Xy>} */
  async place([column, row], board = 0) {
    const [x, y] = geometryOf(this.shape).center(row * this.shape.width + column);
    const { left, top, scale } = await this.camera(board);
    return [left + x * scale, top + y * scale];
  }

  camera(board = 0) {
    return this.#board(board)
      .getByRole("application")
      .evaluate((canvas) => {
        const [{ x, y }, { left, top, scale }] = [canvas.getBoundingClientRect(), canvas.dataset];
        return { left: x + Number(left), top: y + Number(top), scale: Number(scale) };
      });
  }

  /** @param {Xy} cell */
  async hover(cell, board = 0) {
    await this.page.mouse.move(...(await this.place(cell, board)));
    await this.settle();
  }

  /** Presses on one cell and lets go on another. @param {Xy} from @param {Xy} to */
  async drag(from, to = from, board = 0) {
    await this.page.mouse.move(...(await this.place(from, board)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.place(to, board)), { steps: 2 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** The colour that one of a board's two canvases has at a cell, off its middle. @param {Xy} cell @param {0 | 1} layer */
  async pixel(cell, layer, board = 0) {
    const [[x, y], { scale }] = [await this.place(cell, board), await this.camera(board)];
    return this.#board(board)
      .locator("canvas")
      .nth(layer)
      .evaluate(
        (canvas, [x, y]) => {
          const { left, top } = canvas.getBoundingClientRect();
          const context = /** @type {HTMLCanvasElement} */ (canvas).getContext("2d");
          return `${context?.getImageData(x - left, y - top, 1, 1).data}`;
        },
        [x, y - scale / 3],
      );
  }

  /** Drops files on the page, from the folder in which commands run. @param {Record<string, string | Buffer>} files */
  async drop(files) {
    for (const [name, content] of Object.entries(files))
      writeFileSync(join(this.folder, name), content);
    const list = Object.entries(files).map(([name, content]) => ({
      name,
      bytes: [...Buffer.from(content)],
    }));
    await this.page.evaluate((list) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of list)
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, list);
    await this.settle();
  }

  /** Downloads the result in a format. @param {string} format */
  async download(format) {
    await this.set("Format", format);
    return this.#save("Download");
  }

  /** Runs the command on show, as a user would after downloading its files, and returns its output. */
  async runCommand(moreFlags = "", input = "") {
    for (const button of await this.view.locator(".command [title^=Download]").all()) {
      await this.#save((await button.getAttribute("title")) ?? "");
    }
    return this.run(`${await this.text(".command code")} ${moreFlags}`, input);
  }

  /** @param {string} line A command for the shell. */
  run(line, input = "") {
    const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
    return `${execSync(line, { cwd: this.folder, env, input, stdio: "pipe" })}`;
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.folder, name));
  }

  /** @param {string} button */
  async #save(button) {
    // Chromium drops a page's downloads beyond ten in a second.
    await this.page.waitForTimeout(250);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    await download.saveAs(join(this.folder, download.suggestedFilename()));
    return this.read(download.suggestedFilename());
  }

  /** @param {number} index */
  #board(index) {
    return this.view.locator(".board:not([hidden])").nth(index);
  }
}
