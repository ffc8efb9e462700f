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
  async generate(visit) {
    visit.shape = { width: 36, height: 22, layout: "square" };
    await visit.set(
      "Scrub",
      Math.round(0.62 * Number(await visit.view.getByLabel("Scrub").inputValue())),
    );
    await visit.hover([22, 3]);
  },
  async battleship() {},
  async halite() {},
};

const studio = await launch();
for (const [view, pose] of Object.entries(POSES)) {
  await studio.visit(
    view,
    async (visit) => {
      await pose(visit);
      await visit.page.screenshot({ path: `${folder ?? "docs/images"}/studio-${view}.png` });
    },
    LAPTOP,
  );
  if (!folder) continue;
  await studio.visit(
    view,
    async ({ page }) =>
      void (await page.screenshot({ path: `${folder}/studio-${view}-phone.png`, fullPage: true })),
    PHONE,
  );
}
await studio.close();
