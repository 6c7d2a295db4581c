// Quiet sounds, made on the spot. A note is its pitch, start and length.

import { prefers } from "./preferences.js";

export const MOVE_TIME = 260; // from a move's sound until its piece has landed
const NOTES = {
  move: [[520, 0, 0.07], [190, 0, 0.1]],
  refused: [[150, 0, 0.16]],
  low: [[880, 0, 0.08], [880, 0.14, 0.08]],
  end: [[440, 0.15, 0.7], [587, 0.3, 0.7], [659, 0.45, 1.1]],
};
let context;

export function sound(name) {
  // Browsers allow no sound before the first touch or key.
  if (!prefers("sound") || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  context.resume();
  for (const [frequency, delay, length] of NOTES[name]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.12, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
