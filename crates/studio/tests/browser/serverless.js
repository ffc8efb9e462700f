// What only the studio without a server does.

import assert from "node:assert/strict";
import { it } from "node:test";

/** @param {import("./studio.js").Open} open */
export function serverless(open) {
  it("works offline once it has loaded, and fetches the network only for a game that needs it", () =>
    open(
      "navigate",
      async (visit) => {
        const { page } = visit;
        const keepsModel = () => page.evaluate(async () => !!(await caches.match("wasm/cnn.onnx")));
        const play = (/** @type {string} */ bot) =>
          page.evaluate(async (bot) => {
            const { post } = await import(new URL("shared/api.js", location.href).href);
            const game = { bots: [bot, "idle"], seed: 1, size: "32x32", turn_limit: 3 };
            return post("halite/play", game).then(
              () => "played",
              (/** @type {Error} */ error) => error.message,
            );
          }, bot);
        await page.waitForFunction(() => navigator.serviceWorker.controller);
        await visit.reload();
        assert.equal(await play("greedy"), "played");
        assert.equal(await keepsModel(), false);
        assert.equal(await play("cnn"), "played");
        assert.equal(await keepsModel(), true);

        await page.context().setOffline(true);
        for (const view of ["generate", "battleship", "halite", "navigate"]) {
          await page.evaluate((view) => location.assign(`#${view}`), view);
          await visit.reload();
          assert.equal(await visit.view.getByRole("alert").count(), 0, view);
        }
        assert.match(await visit.caption(), /\d/);
        assert.equal(await play("cnn"), "played");
      },
      { serviceWorkers: "allow" },
    ));

  it("tells the progress of long work, ends it when cancelled, and answers the next request", () =>
    open("battleship", async (visit) => {
      const [progress, ending, odds] = await visit.page.evaluate(async () => {
        const { get, post } = await import(new URL("shared/api.js", location.href).href);
        const stop = new AbortController();
        const long = post("battleship/arena", { games: 1_000_000 }, stop.signal, "long");
        const ending = long.catch((/** @type {Error} */ error) => error.name);
        let progress;
        do {
          await new Promise((resolve) => setTimeout(resolve, 50));
          progress = await Promise.race([ending, get("jobs/long")]);
        } while (!progress);
        stop.abort();
        return [progress, await ending, await post("battleship/odds", {})];
      });
      assert.ok(progress.done < progress.total, JSON.stringify(progress));
      assert.equal(ending, "AbortError");
      assert.ok(odds.values.length > 0);
    }));
}
