// The bar that plays, pauses, steps and scrubs through anything that has numbered steps.

import { box, element, icon, iconButton } from "./dom.js";
import { options } from "./form.js";

const SPEEDS = ["0.1", "0.25", "0.5", "1", "2", "4"];

export class Transport {
  position = 0;
  length = 0;
  isPlaying = false;
  /** Whether more steps are to come, so that playing waits for them at the end. */
  isOpen = false;
  /** How far playing has got from `position` toward the next step, from 0 to 1. */
  fraction = 0;
  #first = 0;
  /** Steps in a second, at the usual speed. */
  #rate = 10;
  #frame = 0;
  #describe = (/** @type {number} */ _position) => "";
  #onseek;
  #play = iconButton("play", "Play", () => this.toggle());
  #back = iconButton("back", "Step back", () => this.step(-1));
  #forward = iconButton("forward", "Step forward", () => this.step(1));
  #scrub = element("input", { type: "range", ariaLabel: "Scrub" });
  #readout = element("output", { ariaLive: "off" });
  #speed = element("select", { ariaLabel: "Speed", title: "Speed" });

  /** @param {() => void} onseek */
  constructor(onseek) {
    this.#onseek = onseek;
    this.#play.classList.add("primary");
    this.#speed.append(...options(SPEEDS.map((speed) => [speed, `${speed}×`])));
    this.#speed.value = "1";
    this.#scrub.oninput = () => this.jump(this.#scrub.valueAsNumber);
    this.element = box(
      "transport",
      this.#back,
      this.#play,
      this.#forward,
      this.#scrub,
      this.#readout,
      this.#speed,
    );
    this.#show();
  }

  /**
   * Takes on a new sequence, paused, without telling the view.
   * @param {{length: number, rate: number, describe: (position: number) => string, position?: number}} sequence
   */
  load({ length, rate, describe, position = length }) {
    [this.#first, this.length, this.isOpen] = [0, length, false];
    this.position = Math.min(position, length);
    this.#rate = rate;
    this.#describe = describe;
    this.#stop();
  }

  /** Gives a sequence that is still being made other ends, and plays on. @param {number} first @param {number} length @param {boolean} isOpen */
  span(first, length, isOpen) {
    [this.#first, this.length, this.isOpen] = [first, length, isOpen];
    this.#show();
  }

  get #isEmpty() {
    return this.length === this.#first && !this.isOpen;
  }

  get isAtEnd() {
    return this.position === this.length;
  }

  /** Pauses at a step. @param {number} position */
  jump(position) {
    this.#stop();
    this.#seek(position);
  }

  /** @param {number} steps */
  step(steps) {
    this.jump(this.position + steps);
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  pause() {
    if (this.isPlaying) this.jump(this.position);
  }

  play() {
    if (this.#isEmpty || this.isPlaying) return;
    this.isPlaying = true;
    let [exact, then] = [
      this.isAtEnd && !this.isOpen ? this.#first : this.position,
      performance.now(),
    ];
    const tick = () => {
      const now = performance.now();
      // A tab in the background gets no frames, and must not leap when it comes back.
      exact += (Math.min(now - then, 250) / 1000) * this.#rate * Number(this.#speed.value);
      then = now;
      if (exact >= this.length && !this.isOpen) return this.jump(this.length);
      exact = Math.min(exact, this.length);
      this.fraction = exact % 1;
      if (Math.floor(exact) !== this.position) this.#seek(Math.floor(exact));
      this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
    this.#seek(exact);
  }

  #stop() {
    this.isPlaying = false;
    this.fraction = 0;
    cancelAnimationFrame(this.#frame);
    this.#show();
  }

  /** @param {number} position */
  #seek(position) {
    this.position = Math.max(this.#first, Math.min(this.length, position));
    this.#show();
    this.#onseek();
  }

  #show() {
    const label = this.isPlaying ? "Pause" : "Play";
    // Replacing the icon under a pressed button would swallow the click.
    if (this.#play.title !== label)
      this.#play.replaceChildren(icon(this.isPlaying ? "pause" : "play"));
    this.#play.title = this.#play.ariaLabel = label;
    for (const control of [this.#play, this.#back, this.#forward, this.#scrub])
      control.disabled = this.#isEmpty;
    this.#scrub.min = `${this.#first}`;
    this.#scrub.max = `${this.length}`;
    this.#scrub.value = `${this.position}`;
    this.#scrub.ariaValueText = this.#readout.value = this.#describe(this.position);
  }
}
