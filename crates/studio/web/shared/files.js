// Files into the page, and out of it.

import { element } from "./dom.js";

/** @typedef {import("./types.js").Upload} Upload */

/** @param {File[]} files @param {number} requestBytes @returns {Promise<Upload[]>} */
export async function readFiles(files, requestBytes) {
  // Base64 takes four bytes for every three.
  const most = requestBytes * 0.75;
  if (files.reduce((sum, file) => sum + file.size, 0) > most) {
    throw new Error(
      `the studio takes at most ${most >> 20} MiB of files: use the command line for more`,
    );
  }
  return Promise.all(files.map(readFile));
}

/** @param {File} file @returns {Promise<Upload>} */
function readFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, data: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name}: the browser cannot read it`));
    reader.readAsDataURL(file);
  });
}

/** @param {string} data */
export const fromBase64 = (data) => Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));

/** @param {Upload} file */
export function saveFile({ name, data }) {
  const href = URL.createObjectURL(
    new Blob([fromBase64(data)], { type: "application/octet-stream" }),
  );
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
