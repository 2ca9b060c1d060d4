// XState's messages a second between two actors: the rally of `bench/charts/rally.ron`.

import assert from "node:assert/strict";
import { assign, createActor, createMachine, sendParent, sendTo, setup } from "xstate";

const STROKES = 10_000;
const MEASURE_MS = 3000;

const partner = createMachine({ on: { Ball: { actions: sendParent({ type: "Ball" }) } } });
const rally = setup({ types: { context: { strokes: 0 } }, actors: { partner } }).createMachine({
  context: { strokes: 0 },
  invoke: { id: "partner", src: "partner" },
  on: {
    Ball: {
      guard: ({ context }) => context.strokes < STROKES,
      actions: [assign({ strokes: ({ context }) => context.strokes + 1 }), sendTo("partner", { type: "Ball" })],
    },
  },
});

/** @returns {number} The milliseconds that one rally takes. */
function pass() {
  const start = performance.now();
  const actor = createActor(rally).start();
  actor.send({ type: "Ball" });
  const ms = performance.now() - start;
  assert.equal(actor.getSnapshot().context.strokes, STROKES);
  return ms;
}

let best = pass();
for (const end = performance.now() + MEASURE_MS; performance.now() < end; ) {
  best = Math.min(best, pass());
}
console.log(JSON.stringify({ name: "xstate_messages_per_s", value: (2000 * STROKES) / best }));
