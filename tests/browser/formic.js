import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const program = process.env.FORMIC ?? fileURLToPath(new URL("../../build/release/bin/formic", import.meta.url));

/** Returns the first truthy result of probe(). */
export async function eventually(probe) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(50)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`it never happened: ${probe}`);
}

/** A real `formic serve`, in a folder and on ports of its own. */
export class Formic {
  folder = mkdtempSync(join(tmpdir(), "formic-browser-"));
  options = {
    cwd: this.folder,
    env: {
      ...process.env,
      FORMIC_DATA: join(this.folder, "data"),
      XDG_CONFIG_HOME: this.folder,
      PATH: "/usr/bin:/bin",
    },
  };

  async serve(config) {
    this.write("formic.toml", config);
    this.server = spawn(program, ["serve", "--free-ports", "--json"], {
      ...this.options,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const { value: line } = await createInterface(this.server.stdout)[Symbol.asyncIterator]().next();
    const { url, token_file } = JSON.parse(line);
    this.url = url;
    this.adminToken = readFileSync(token_file, "utf8").trim();
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
    rmSync(this.folder, { recursive: true, force: true });
  }

  write(name, text) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }

  async json(...command) {
    const { stdout } = await promisify(execFile)(program, [...command.map(String), "--json"], this.options);
    return JSON.parse(stdout);
  }

  /** As the organiser. */
  async api(target, { body, method = body ? "POST" : "GET" } = {}) {
    const request = { method, body: JSON.stringify(body), headers: { Authorization: `Bearer ${this.adminToken}` } };
    const response = await fetch(`${this.url}/api/v1${target}`, request);
    if (!response.ok) throw new Error(`${target}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }
}
