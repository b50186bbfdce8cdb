// Starts the program and a browser, as a designer would.
import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Page } from "playwright-core";

export const program = process.env.DEADFALL ?? "";
const sourceFolder = process.env.DEADFALL_SOURCE ?? "";

/** A folder with a copy of the examples and of this folder's maps, and the servers that have been started in it. */
export class Project {
  readonly folder = mkdtempSync(join(process.env.DEADFALL_SCRATCH ?? "", "project-"));
  private readonly servers: ChildProcess[] = [];

  constructor() {
    cpSync(join(sourceFolder, "examples"), this.folder, { recursive: true });
    cpSync(join(sourceFolder, "tests/viewer/maps"), this.folder, { recursive: true });
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  /** As many editors do, it puts a new file in the old one's place. */
  save(name: string, text: string): void {
    writeFileSync(this.path(`${name}.new`), text);
    renameSync(this.path(`${name}.new`), this.path(name));
  }

  edit(name: string, from: string, to: string): void {
    assert.ok(this.read(name).includes(from), `${name} holds ${from}`);
    this.save(name, this.read(name).replace(from, to));
  }

  /** Returns its standard output, and throws unless it exits 0. */
  run(...words: string[]): string {
    return execFileSync(program, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** Returns the address that `view` prints. */
  async view(...words: string[]): Promise<string> {
    const server = spawn(program, ["view", ...words, "--no-open"], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.servers.push(server);
    const exited = once(server, "exit").then(([code]) => [`view exited with ${code}`]);
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
    assert.match(line, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    return line;
  }

  stop(): void {
    for (const server of this.servers) server.kill();
  }
}

export function startBrowser(): Promise<Browser> {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Waits until all that was asked for has come and has been drawn. */
export async function settled(page: Page): Promise<void> {
  await page.locator('body[data-shown][aria-busy="false"] #scene[aria-busy="false"]').waitFor();
}

export async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  try {
    await page.locator(selector).filter({ hasText: text }).first().waitFor();
  } catch {
    assert.fail(
      `${selector} should show ${text}, and shows ${JSON.stringify(await page.locator(selector).allInnerTexts())}`,
    );
  }
}
