import assert from "node:assert/strict";
import { it } from "node:test";
import { decoded } from "./pictures.js";

/** @param {import("./studio.js").Open} open */
export function halite(open) {
  it("scrubs a game of bots, shows a clicked ship's window, and reads the replay back", () =>
    open("halite", async (visit) => {
      assert.match(await visit.caption(1), /^Ship \d+'s window/);
      await visit.set("Players", 2);
      await visit.set("Player 1", "greedy");
      await visit.set("Scrub", 59);
      assert.equal(await visit.text("output"), "Turn 60 of 400");

      // The command line plays the same game, and says where the second player's ships are.
      await visit.runCommand();
      const { ships } = JSON.parse(
        (
          await visit.runCommand(
            "> /dev/null && gridwise halite observe game.hlt --turn 60 --player 1 --preset full --out seen.npy --json",
          )
        )
          .trim()
          .split("\n")
          .at(-1) ?? "",
      );
      const { id, x, y, cargo } = ships[0];
      visit.shape = { width: 32, height: 32, layout: "square" };
      await visit.drag([x, y]);
      assert.equal(await visit.caption(1), `Ship ${id}'s window picture · cargo ${cargo}`);
      assert.deepEqual(await visit.download("npy"), visit.read("seen.npy"));

      await visit.press("cargo");
      visit.shape = { width: 33, height: 33, layout: "square" };
      await visit.hover([16, 16], 1);
      assert.equal(await visit.text(".tip"), `0,0 · cargo ${cargo / 1000}`);

      const scores = await visit.text(".scores");
      await visit.set("Seed", 8);
      assert.notEqual(await visit.text(".scores"), scores);
      await visit.drop({ "mine.hlt": visit.read("game.hlt") });
      await visit.reload();
      assert.match(await visit.caption(), /^mine\.hlt 32x32 · seed 7/);
      assert.equal(await visit.text(".scores"), scores);

      await visit.view.locator(".chart").click({ position: { x: 275, y: 50 } });
      assert.equal(await visit.text("output"), "The end");
      await visit.drop({ "cut.hlt": visit.read("game.hlt").subarray(0, 999) });
      assert.match(await visit.alert(), /^cut\.hlt: .*cut off/);
    }));

  it("plays the network, and shows the chance of the move that a lone ship then makes", () =>
    open("halite", async (visit) => {
      await visit.set("Players", 1);
      await visit.set("Player 0", "cnn");
      assert.match(await visit.caption(), /^cnn 32x32/);
      await visit.set("Scrub", 1);
      visit.shape = { width: 32, height: 32, layout: "square" };
      await visit.drag([21, 16]);
      const text = await visit.text(".moves");
      const shares = [...text.matchAll(/(north|east|south|west|stay) (\d+)%/g)];
      const total = shares.reduce((sum, share) => sum + Number(share[2]), 0);
      assert.ok(shares.length === 5 && Math.abs(total - 100) <= 2, text);

      // The shipyard is at 21,16, and the first ship leaves it on the second turn.
      const way = (await visit.text(".moves .likeliest")).split(" ")[0];
      const [x, y] = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] }[way] ?? [0, 0];
      await visit.set("Scrub", 2);
      await visit.hover([21 + x, 16 + y]);
      assert.match(await visit.text(".tip"), /ship 0 of cnn/);
    }));

  it("has a large window on a low screen, explains a channel, and saves it", () =>
    open(
      "halite",
      async (visit) => {
        assert.ok(33 * (await visit.camera(1)).scale > 250);
        const picture = await decoded(visit, await visit.download("png"));
        await visit.press("home");
        assert.match(await visit.text(".sight"), /^0: at home\s+1: 32 steps\s+The steps to/);
        const home = await decoded(visit, await visit.download("png"));
        assert.notDeepEqual(home, picture);
        await visit.runCommand("--out again.png");
        assert.deepEqual(await decoded(visit, visit.read("again.png")), home);
      },
      { viewport: { width: 1366, height: 625 } },
    ));

  it("names the winner, the ranks and who is out, as the results do", () =>
    open("halite", async (visit) => {
      // The last bot is a program that exits at once.
      const { stats } = JSON.parse(
        visit.run(
          "gridwise halite play greedy idle random true --size 16x16 --turn-limit 20 --seed 1 --out game.hlt --json",
        ),
      );
      await visit.drop({ "game.hlt": visit.read("game.hlt") });
      await visit.set("Scrub", 20);
      assert.match(await visit.caption(), /^Player 1, idle, wins with 5,000 halite/);
      const rows = (await visit.text(".scores")).split("\n").slice(1);
      assert.deepEqual(
        rows.map((row) => Number(row.split("\t").at(-1))),
        [0, 1, 2, 3].map((player) => stats[player].rank),
      );
      assert.deepEqual(
        rows.map((row) => /Out|Never began/.test(row)),
        [false, false, false, true],
      );
    }));
}
