// Answers the studio's requests, by the same handlers as the server has.

import { watched } from "./host.js";
import start, { answer, provide_network } from "./wasm/studio.js";

/** The status of a request that needs the network's model, which is fetched only then. */
const NEEDS_MODEL = 424;

async function respond({ module, route, body }) {
  await start({ module_or_path: module });
  const onProgress = (done, total) => postMessage({ progress: { done, total } });
  const ask = () => watched({ onProgress }, () => answer(`/${route}`, body));
  const reply = ask();
  if (reply[0] !== NEEDS_MODEL) return reply;
  const model = await fetch("wasm/cnn.onnx").catch(() => undefined);
  if (!model?.ok)
    return [
      NEEDS_MODEL,
      JSON.stringify({ error: "`cnn` cannot be fetched: is the network down?" }),
    ];
  provide_network(new Uint8Array(await model.arrayBuffer()));
  return ask();
}

addEventListener("message", async ({ data }) => {
  const [status, body] = await respond(data).catch((error) => [
    500,
    JSON.stringify({ error: error.message }),
  ]);
  postMessage({ status, body });
});
