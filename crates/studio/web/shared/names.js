/** A name that nothing else has. `crypto.randomUUID` is missing on a host without HTTPS. */
export const freshName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
