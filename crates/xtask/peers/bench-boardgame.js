// Loads boardgame.io's server as `trial-load` loads ours: 200 tables of two sockets, each move
// answered at once. The server is a child of this process, on 127.0.0.1, and stores nothing.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const [TABLES, WARM_MS, MEASURED_MS] = [200, 2000, 8000];

/** @typedef {{ points: (number | null)[], inHand: number[], plies: number }} Board */
/** @typedef {{ socket: import("socket.io-client").Socket, credentials: string }} Seat */
/** @typedef {{ id: string, seats: Seat[], ply: number, stateID: number, sentAt: number }} Table */
/** @typedef {{ port: number, rss: number, cpuS: number }} Reading */

// A board of Merels' size, on which each side slides a man to and fro. It checks less than Merels.
const game = {
  name: "ring",
  /** @returns {Board} */
  setup: () => ({
    points: Array.from({ length: 24 }, (_, at) => (at % 12 < 9 ? Math.floor(at / 12) : null)),
    inHand: [0, 0],
    plies: 0,
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    /** @type {(context: { G: Board, playerID: string }, from: number, to: number) => string | void} */
    slide({ G, playerID }, from, to) {
      if (G.points[from] !== Number(playerID) || G.points[to] !== null) return "INVALID_MOVE";
      [G.points[to], G.points[from]] = [G.points[from], null];
      G.plies += 1;
    },
  },
};

/** @returns {Promise<void>} */
async function serve() {
  process.on("disconnect", () => process.exit(0));
  const server = require(String("boardgame.io/server")).Server({ games: [game], origins: [] });
  // A bare port would listen on every interface.
  const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
  const report = () => {
    const { user, system } = process.cpuUsage();
    const { port } = appServer.address();
    process.send?.({ port, rss: process.memoryUsage.rss(), cpuS: (user + system) / 1e6 });
  };
  process.on("message", async (collects) => {
    // Freed pages go back on another thread.
    for (let round = 0; collects && round < 3; round += 1) {
      globalThis.gc?.();
      await sleep(100);
    }
    report();
  });
  report();
}

/** @type {(why: unknown) => never} */
function fail(why) {
  console.error(String(why));
  process.exit(1);
}

/** @returns {Promise<void>} */
async function drive() {
  const { io } = await import("socket.io-client");
  const child = fork(fileURLToPath(import.meta.url), ["--serve"], {
    execArgv: ["--expose-gc"],
    env: { NODE_ENV: "production" },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  child.on("exit", () => fail("the server ended early"));
  setTimeout(fail, 120_000, "out of time");
  /** @type {(collects?: boolean) => Promise<Reading>} */
  const read = async (collects) => {
    if (collects !== undefined) child.send(collects);
    return (await once(child, "message"))[0];
  };
  const base = `http://127.0.0.1:${(await read()).port}`;
  /** @type {(path: string, body: object) => Promise<any>} */
  const post = async (path, body) => {
    const request = { method: "POST", headers: { "content-type": "application/json" } };
    return (await fetch(`${base}/games/ring/${path}`, { ...request, body: JSON.stringify(body) })).json();
  };
  /** @type {number[]} */
  let times = [];

  /** @type {(table: Table) => void} */
  const move = (table) => {
    const seat = table.ply % 2;
    const ends = [seat * 12 + 8, seat * 12 + 9];
    const { socket, credentials } = table.seats[seat];
    const args = table.ply % 4 < 2 ? ends : ends.reverse();
    const payload = { type: "slide", args, playerID: String(seat), credentials };
    table.sentAt = performance.now();
    socket.emit("update", { type: "MAKE_MOVE", payload }, table.stateID, table.id, String(seat));
  };

  /** @type {() => Promise<Table>} */
  const open = async () => {
    const { matchID: id } = await post("create", { numPlayers: 2 });
    /** @type {Table} */
    const table = { id, seats: [], ply: 0, stateID: 0, sentAt: 0 };
    for (const seat of [0, 1]) {
      const joined = await post(`${id}/join`, { playerID: String(seat), playerName: `p${seat}` });
      const socket = io(`${base}/ring`, { transports: ["websocket"], forceNew: true, reconnection: false });
      socket.on("connect_error", fail).on("disconnect", fail);
      socket.on("update", (_, state) => {
        if (seat === table.ply % 2 || state._stateID <= table.stateID) return;
        if (state.G.plies !== table.ply + 1) fail("a move was lost or refused");
        times.push(performance.now() - table.sentAt);
        [table.ply, table.stateID] = [table.ply + 1, state._stateID];
        move(table);
      });
      socket.emit("sync", id, String(seat), joined.playerCredentials, 2);
      await new Promise((done) => socket.once("matchData", done));
      table.seats.push({ socket, credentials: joined.playerCredentials });
    }
    return table;
  };

  /** @type {(count: number) => Promise<Table[]>} */
  const openMany = async (count) =>
    count ? [...(await Promise.all(Array.from({ length: 10 }, open))), ...(await openMany(count - 10))] : [];

  // These stay idle, and keep what is paid once out of the figure for a table.
  await openMany(20);
  const empty = await read(true);
  const tables = await openMany(TABLES);
  const idle = await read(true);
  tables.forEach(move);
  await sleep(WARM_MS);
  const [before, start] = [await read(false), performance.now()];
  times = [];
  await sleep(MEASURED_MS);
  const after = await read(false);
  times.sort((one, other) => one - other);
  const figures = {
    idle_table_kib: (idle.rss - empty.rss) / TABLES / 1024,
    moves_per_s: (1000 * times.length) / (performance.now() - start),
    moves_per_cpu_s: times.length / (after.cpuS - before.cpuS),
    p50_ms: times[Math.floor(times.length * 0.5)],
    p99_ms: times[Math.floor(times.length * 0.99)],
  };
  for (const [name, value] of Object.entries(figures)) console.log(JSON.stringify({ name: `boardgame_${name}`, value }));
  process.exit(0);
}

await (process.argv[2] === "--serve" ? serve() : drive());
