// What each channel of a window means. Its colours run from `least`, or else 0, up to 1.

/** `ends` says what the two ends of the scale stand for. @type {Record<string, {meaning: string, ends: string[], least?: number}>} */
export const CHANNELS = {
  halite: { meaning: "The halite in each cell, divided by 1,000.", ends: ["none", "1,000"] },
  ships: {
    meaning: "Each ship's cargo, divided by 1,000. An empty ship does not show.",
    ends: ["full enemy", "full own"],
    least: -1,
  },
  structures: { meaning: "Shipyards and dropoffs.", ends: ["enemy", "own"], least: -1 },
  owners: { meaning: "Whose each ship is, full or empty.", ends: ["enemy", "own"], least: -1 },
  cargo: {
    meaning: "This ship's cargo, divided by 1,000. It is the same in every cell.",
    ends: ["empty", "full"],
  },
  "turns-left": {
    meaning: "The turns left, divided by 500. It is the same in every cell.",
    ends: ["the end", "500 turns"],
  },
  bank: {
    meaning: "The player's bank, divided by 10,000. It is the same in every cell.",
    ends: ["empty", "10,000 or more"],
  },
  inspiration: {
    meaning: "Where enemies are so near that a ship mines with a bonus.",
    ends: ["no", "inspired"],
  },
  home: {
    meaning: "The steps to the player's nearest structure, divided by 32.",
    ends: ["at home", "32 steps"],
  },
};
