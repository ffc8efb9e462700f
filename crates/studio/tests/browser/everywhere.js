import assert from "node:assert/strict";
import { it } from "node:test";

const MARSH = { width: 40, height: 24, layout: "square" };

/** @param {import("./studio.js").Open} open */
export function everywhere(open) {
  it("zooms about the pointer, pans, takes the keyboard and changes theme", () =>
    open("navigate", async (visit) => {
      const { mouse } = visit.page;
      visit.shape = MARSH;
      const fitted = await visit.camera();
      await visit.hover([20, 10]);
      await mouse.wheel(0, -300);
      await visit.view
        .locator(`[role=application]:not([data-scale="${fitted.scale}"])`)
        .first()
        .waitFor();
      const [x, y] = await visit.place([20, 10]);
      assert.ok(Math.abs(x - fitted.left - 20.5 * fitted.scale) < 2);
      await mouse.down({ button: "right" });
      await mouse.move(x + 50, y);
      await mouse.up({ button: "right" });
      assert.ok(Math.abs((await visit.place([20, 10]))[0] - x - 50) < 2);
      await visit.key("0");
      assert.deepEqual(await visit.camera(), fitted);

      await visit.hover([20, 1]);
      await visit.key("ArrowRight");
      await visit.key("Enter");
      assert.match(await visit.text(".tip"), /^21,1 · wall/);

      const light = await visit.pixel([21, 1], 0);
      await visit.press("Switch between light and dark");
      assert.notEqual(await visit.pixel([21, 1], 0), light);
    }));

  it("shows slow work, cancels it, and lets a newer request supersede it", () =>
    open("battleship", async (visit) => {
      // Requests are held back, so that the work is slow on any machine.
      await visit.meddle((_, { body, signal }) => {
        if (!body?.includes('"method":"sample"')) return undefined;
        sessionStorage.setItem("held", "yes");
        return new Promise((_, reject) =>
          signal.addEventListener("abort", () => {
            sessionStorage.setItem("held", "no longer");
            reject(signal.reason);
          }),
        );
      });
      const held = () => visit.page.evaluate(() => sessionStorage.getItem("held"));
      const method = visit.view.getByLabel("Method");
      await method.selectOption("sample");
      await visit.view.getByRole("progressbar").waitFor();
      await visit.press("Cancel");
      assert.match(await visit.text(".notice"), /Cancelled/);

      await visit.view.getByRole("button", { name: "Try again" }).click();
      await visit.view.getByRole("progressbar").waitFor();
      assert.equal(await held(), "yes");
      await visit.set("Method", "density");
      assert.equal(await held(), "no longer");
      assert.match(await visit.caption(), /Density/);
    }));

  it("fits a phone, takes taps and pinches, and labels every control", () =>
    open(
      "navigate",
      async (visit) => {
        const { page } = visit;
        visit.shape = MARSH;
        await page.touchscreen.tap(...(await visit.place([20, 1])));
        await visit.settle();
        const [{ scale }, [x, y]] = [await visit.camera(), await visit.place([20, 12])];
        const session = await page.context().newCDPSession(page);
        const fingers = (/** @type {number} */ gap) => [
          { x: x - gap, y, id: 0 },
          { x: x + gap, y, id: 1 },
        ];
        await session.send("Input.dispatchTouchEvent", {
          type: "touchStart",
          touchPoints: fingers(30),
        });
        await session.send("Input.dispatchTouchEvent", {
          type: "touchMove",
          touchPoints: fingers(60),
        });
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        await visit.settle();
        assert.ok(Math.abs((await visit.camera()).scale / scale - 2) < 0.05);
        // The tap painted one wall, and the pinch none.
        const rows = `${await visit.download("txt")}`.split("\n");
        assert.deepEqual([rows[1][20], rows[12].slice(12, 29).includes("#")], ["#", false]);

        for (const name of ["Generate", "Battleship", "Halite", "Levels", "Navigate"]) {
          await page.getByRole("link", { name }).tap();
          await page.locator("nav [aria-current]", { hasText: name }).waitFor();
          await visit.settle();
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, name);
          assert.doesNotMatch(
            await page.locator("body").ariaSnapshot(),
            /- (button|combobox|textbox|spinbutton|checkbox|slider|application)(?! ")/,
            name,
          );
        }
      },
      { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
    ));
}
