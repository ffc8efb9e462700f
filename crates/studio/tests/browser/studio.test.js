// The browser suite. One server and one browser serve it all, because they are slow to start.

import { after, describe } from "node:test";
import { battleship } from "./battleship.js";
import { crowd } from "./crowd.js";
import { edits } from "./edits.js";
import { everywhere } from "./everywhere.js";
import { generate } from "./generate.js";
import { halite } from "./halite.js";
import { kept } from "./kept.js";
import { ldtk } from "./ldtk.js";
import { levels } from "./levels.js";
import { maps } from "./maps.js";
import { navigate } from "./navigate.js";
import { offers } from "./offers.js";
import { serverless } from "./serverless.js";
import { launch, STATIC } from "./studio.js";
import { styles } from "./styles.js";

const studio = await launch();
after(() => studio.close());

for (const suite of [
  navigate,
  maps,
  ldtk,
  crowd,
  generate,
  styles,
  edits,
  offers,
  battleship,
  halite,
  levels,
  kept,
  everywhere,
  ...(STATIC ? [serverless] : []),
]) {
  describe(suite.name, () => suite(studio.visit));
}
