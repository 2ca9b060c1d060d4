// Runs `turnchart host` on the built site, behind a relay that a test can cut or slow down.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { SITE } from "./server.js";

/** @returns {Promise<{ port: number, close: () => Promise<void> }>} */
export async function host() {
  const folder = await mkdtemp(join(tmpdir(), "turnchart-"));
  const command = resolve(process.env.TURNCHART ?? "../../target/debug/turnchart");
  const flags = ["host", "--port", "0", "--site", SITE, "--data", join(folder, "tables.sqlite"), "--no-rate-limits"];
  const child = spawn(command, flags, { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(createInterface(child.stdout), "line");
  const close = async () => {
    child.kill();
    await once(child, "exit");
    await rm(folder, { recursive: true });
  };
  return { port: Number(/127\.0\.0\.1:(\d+)/.exec(line)?.[1]), close };
}

/** One player's line to the host. While it is deaf, what the host says is lost. */
export class Line {
  /** @type {Set<import("node:net").Socket>} */
  sockets = new Set();
  isDeaf = false;
  isCut = false;

  /** @param {number} port the host's */
  constructor(port) {
    this.server = createServer((near) => {
      if (this.isCut) return void near.destroy();
      const far = connect(port, "127.0.0.1");
      near.pipe(far);
      far.on("data", (bytes) => this.isDeaf || near.write(bytes));
      this.sockets.add(near);
      for (const end of [near, far]) end.on("error", () => {}).on("close", () => [near, far].forEach((own) => own.destroy()));
    });
  }

  /** @returns {Promise<string>} the site's address */
  async open() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (this.server.address()).port}/`;
  }

  cut() {
    this.isCut = true;
    this.sockets.forEach((socket) => socket.destroy());
  }

  mend() {
    this.isCut = this.isDeaf = false;
  }
}
