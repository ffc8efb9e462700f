// How a request reaches its handler: over HTTP, where closing the connection cancels its work.
// The studio without a server has another file in this one's place.

export const SILENCE = "the studio does not answer: is `gridwise studio` still running?";

/** @param {string} route @param {RequestInit} [options] */
export const send = (route, options) => fetch(`/api/v1/${route}`, options);
