// XState's events a second. The job on standard input is the benchmark's chart, its events, and
// the counters that turnchart ended with. The rules are those of `bench/src/engine/counters.rs`.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { assign, createActor, setup } from "xstate";

/** @typedef {{ given: number, placed: number, games: number }} Counters */

const MEASURE_MS = 3000;

/** @type {{ machine: string, events: string[], counters: Counters }} */
const job = JSON.parse(await text(process.stdin));
const events = job.events.map((type) => ({ type }));

const machine = setup({
  types: { context: /** @type {Counters} */ ({}) },
  guards: {
    won: ({ context }) => context.placed >= 4 && context.given % 23 === 0,
    full: ({ context }) => context.placed === 16,
  },
  actions: {
    give: assign({ given: ({ context }) => context.given + 1 }),
    place: assign({ placed: ({ context }) => context.placed + 1 }),
    reset: assign({ placed: 0, games: ({ context }) => context.games + 1 }),
  },
}).createMachine({ ...JSON.parse(job.machine), context: { given: 0, placed: 0, games: 0 } });

/** @returns {number} The milliseconds that one pass over the events takes. */
function pass() {
  const actor = createActor(machine).start();
  const start = performance.now();
  for (const event of events) actor.send(event);
  const ms = performance.now() - start;
  assert.deepEqual(actor.getSnapshot().context, job.counters);
  return ms;
}

// As for turnchart the best pass counts, so the first ones warm the compiler up.
let best = pass();
for (const end = performance.now() + MEASURE_MS; performance.now() < end; ) {
  best = Math.min(best, pass());
}
console.log(JSON.stringify({ name: "xstate_events_per_s", value: (1000 * events.length) / best }));
