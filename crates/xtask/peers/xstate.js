// Runs an XState config in the real XState, with the steps and answers of `turnchart simulate`.

import { and, createActor, fromPromise, not, or, raise, setup, stateIn } from "xstate";

/**
 * @typedef {{ start?: true, send?: string, wait?: number, guards?: string[] }} Step
 * @typedef {{ active: string[], actions: string[], done: boolean }} Answer
 */

/**
 * For `JSON.parse`: puts XState's own functions where an export has to name them.
 * @param {string} _key
 * @param {any} value
 */
function revive(_key, value) {
  switch (value?.params && value.type) {
    case "raise": return raise({ type: value.params.event });
    case "not": return not(value.params.guards[0]);
    case "and": return and(value.params.guards);
    case "or": return or(value.params.guards);
    case "stateIn": return stateIn(value.params.state);
    default: return value;
  }
}

/** XState's `SimulatedClock` starts follow-up timers late; this one fires each at its own moment. */
export class Clock {
  now = 0;
  started = 0;
  /** @type {Map<number, { due: number, fire: () => void }>} */
  timers = new Map();

  /** @param {() => void} fire @param {number} ms */
  setTimeout(fire, ms) {
    this.timers.set(++this.started, { due: this.now + ms, fire });
    return this.started;
  }

  /** @param {number} id */
  clearTimeout(id) {
    this.timers.delete(id);
  }

  /** @param {number} ms */
  advance(ms) {
    const end = this.now + ms;
    for (;;) {
      const [next] = [...this.timers].sort(([, a], [, b]) => a.due - b.due);
      if (!next || next[1].due > end) break;
      this.timers.delete(next[0]);
      this.now = next[1].due;
      next[1].fire();
    }
    this.now = end;
  }
}

/**
 * @param {import("xstate").StateValue} value
 * @returns {string[]} The paths of its leaves.
 */
export function leaves(value) {
  if (typeof value === "string") return [value];
  return Object.entries(value).flatMap(([key, below]) => {
    const paths = leaves(below ?? {});
    return paths.length ? paths.map((path) => `${key}.${path}`) : [key];
  });
}

/**
 * @param {unknown} config
 * @returns {string[]} Every string in it, among which are the names that need an implementation.
 */
function strings(config) {
  if (typeof config === "string") return [config];
  return config && typeof config === "object" ? Object.values(config).flatMap(strings) : [];
}

/**
 * @param {string} json The object for `createMachine`.
 * @param {Step[]} steps The first one starts the machine.
 * @returns {Answer[]}
 */
export function trace(json, steps) {
  const config = JSON.parse(json);
  /** @type {string[]} */ let passing = [];
  /** @type {string[]} */ let ran = [];
  /** @type {(make: (name: string) => unknown) => any} */
  const each = (make) => Object.fromEntries(strings(config).map((name) => [name, make(name)]));
  const delays = Object.entries(config.meta?.turnchart?.delays ?? {}).map(([name, ms]) => [name, Number(ms)]);
  const machine = setup({
    guards: each((name) => () => passing.includes(name)),
    actions: each((name) => () => ran.push(name)),
    actors: each(() => fromPromise(() => new Promise(() => {}))),
    delays: Object.fromEntries(delays),
  }).createMachine(JSON.parse(json, revive));
  const clock = new Clock();
  /** @type {import("xstate").AnyActor} */ let actor;
  return steps.map((step) => {
    [passing, ran] = [step.guards ?? [], []];
    if (step.start) actor = createActor(machine, { clock }).start();
    else if (step.send === undefined) clock.advance(step.wait ?? 0);
    else if (actor.getSnapshot().status === "active") actor.send({ type: step.send });
    const { value, status, error } = actor.getSnapshot();
    if (status === "error") throw error;
    return { active: leaves(value).sort(), actions: ran, done: status === "done" };
  });
}
