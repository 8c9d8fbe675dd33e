/** The speaker's square wave and the sound card's samples, through WebAudio. */

/** @import {Sample} from "./protocol.js" */

const LOUDNESS = 4000 / 32768;
/** Seconds before a tone starts, which let the next update arrive a little late. */
const LEAD = 0.06;
/** Sound must not fall further behind the picture than this, in seconds. */
const MOST_DELAY = 0.3;
/** The time constant with which a tone swells and dies, since a sudden edge would click. */
const RAMP = 0.001;

export class Speaker {
  /** @type {{context: AudioContext, wave: OscillatorNode, gate: GainNode, volume: GainNode} | null} */
  #audio = null;
  #isMuted = false;
  /** When the last tone starts, by the context's clock. */
  #lastStart = 0;
  /** @type {Map<number | string, Float32Array<ArrayBuffer>>} */
  #samples = new Map();
  /** @type {AudioBufferSourceNode | null} */
  #playing = null;

  /** @param {boolean} on */
  set muted(on) {
    this.#isMuted = on;
    if (this.#audio) this.#audio.volume.gain.value = on ? 0 : 1;
  }

  /** Starts the sound. A browser allows that only once the user has pressed something. */
  start() {
    if (!this.#audio && globalThis.AudioContext) {
      const context = new AudioContext();
      const wave = new OscillatorNode(context, { type: "square" });
      const gate = new GainNode(context, { gain: 0 });
      const volume = new GainNode(context, { gain: this.#isMuted ? 0 : 1 });
      wave.connect(gate).connect(volume).connect(context.destination);
      wave.start();
      this.#audio = { context, wave, gate, volume };
    }
    // With no sound card, play goes on without it.
    if (this.#audio?.context.state !== "running") this.#audio?.context.resume().catch(() => {});
  }

  /** @param {number[][]} tones For each, milliseconds after the one before, and hertz or 0 for silence. */
  playTones(tones) {
    if (!this.#audio || !tones.length) return;
    const { context, wave, gate } = this.#audio;
    const now = context.currentTime;
    let start = this.#lastStart + tones[0][0] / 1000;
    if (start < now || start > now + MOST_DELAY) {
      start = now + LEAD;
      this.#cancelTones(start);
    }
    tones.forEach(([delay, hertz], index) => {
      if (index) start += delay / 1000;
      const isAudible = hertz > 0 && hertz < context.sampleRate / 2;
      if (isAudible) wave.frequency.setValueAtTime(hertz, start);
      gate.gain.setTargetAtTime(isAudible ? LOUDNESS : 0, start, RAMP);
    });
    this.#lastStart = start;
  }

  /**
   * Plays a sample in place of any other.
   * @param {Sample} sample
   * @param {DataView} levels
   */
  playSample({ id, rate, length }, levels) {
    if (length >= 0) {
      const scaled = Float32Array.from({ length }, (_, index) => levels.getInt16(2 * index, true) / 32768);
      this.#samples.set(id, scaled);
    }
    this.#stopSample();
    const kept = this.#samples.get(id);
    if (!this.#audio || !kept?.length) return;
    const { context, volume } = this.#audio;
    // Browsers take only some rates for a buffer, but play it at any speed.
    const buffer = new AudioBuffer({ length: kept.length, sampleRate: context.sampleRate });
    buffer.copyToChannel(kept, 0);
    this.#playing = new AudioBufferSourceNode(context, { buffer, playbackRate: rate / context.sampleRate });
    this.#playing.connect(volume);
    this.#playing.start();
  }

  /** Ends all sound, and forgets the samples. */
  reset() {
    this.#stopSample();
    this.#samples.clear();
    this.#cancelTones(0);
    this.#audio?.gate.gain.setValueAtTime(0, 0);
  }

  #stopSample() {
    this.#playing?.stop();
    this.#playing = null;
  }

  /** @param {number} from */
  #cancelTones(from) {
    this.#audio?.wave.frequency.cancelScheduledValues(from);
    this.#audio?.gate.gain.cancelScheduledValues(from);
  }
}
