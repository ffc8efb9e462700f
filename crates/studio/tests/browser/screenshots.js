// Takes the pictures of docs/images, or with a folder's name puts every view there at two widths.

import { launch } from "./studio.js";

const folder = process.argv[2];
const LAPTOP = { viewport: { width: 1280, height: 760 } };
const PHONE = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
  colorScheme: /** @type {const} */ ("dark"),
};

/** @type {Record<string, (visit: import("./studio.js").Visit) => Promise<void>>} */
const POSES = {
  async navigate(visit) {
    visit.shape = { width: 40, height: 24, layout: "square" };
    await visit.hover([31, 16]);
  },
  async "navigate-crowd"(visit) {
    visit.shape = { width: 40, height: 24, layout: "square" };
    await visit.set("Show", "crowd");
    await visit.drag([0, 5], [9, 18]);
    await visit.set("Size of new units", 2);
    await visit.drag([0, 20], [6, 22]);
    await visit.press("Select");
    await visit.drag([0, 9], [9, 23]);
    await visit.press("Send");
    await visit.drag([34, 8]);
    await visit.view.getByText(/^Tick [3-9]\d$/).waitFor();
    await visit.set("Scrub", 29);
    await visit.page.mouse.move(0, 0);
    await visit.settle();
  },
  async generate(visit) {
    visit.shape = { width: 16, height: 13, layout: "square" };
    /** @type {[ground: string, ...corners: import("./studio.js").Xy[]][]} */
    const strokes = [
      ["Grass", [12, 3], [4, 3], [3, 4], [3, 8], [4, 9], [12, 9]],
      ["Woods", [4, 4], [4, 8]],
      ["Sea", [8, 6], [15, 6]],
    ];
    for (const [ground, ...corners] of strokes) {
      await visit.press(`Paint ${ground}`);
      for (const [at, to] of corners.slice(1).entries()) await visit.drag(corners[at], to, 1);
    }
    await visit.page.mouse.move(0, 0);
    await visit.settle();
  },
  async battleship() {},
  async halite() {},
  async levels() {},
};

const studio = await launch();
for (const [name, pose] of Object.entries(POSES)) {
  const [view] = name.split("-");
  await studio.visit(
    view,
    async (visit) => {
      await pose(visit);
      await visit.page.screenshot({ path: `${folder ?? "docs/images"}/studio-${name}.png` });
    },
    LAPTOP,
  );
  if (!folder || name !== view) continue;
  await studio.visit(
    view,
    async ({ page }) =>
      void (await page.screenshot({ path: `${folder}/studio-${view}-phone.png`, fullPage: true })),
    PHONE,
  );
}
await studio.close();
