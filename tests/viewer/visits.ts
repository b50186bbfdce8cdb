import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { Project, settled, startBrowser } from "./harness";

export interface Visit {
  project: Project;
  page: Page;
  /** Starts `deadfall view`, and opens its page. */
  view(...words: string[]): Promise<void>;
  /** The map's pixels. With DEADFALL_SCREENSHOTS set to a folder, the whole page is also saved there. */
  picture(name: string): Promise<Buffer>;
}

/** Gives each test a project and a small window of its own, and fails it if the page logs an error. */
export class Visits {
  private browser: Promise<Browser> | undefined;

  constructor(private readonly wanted: string[]) {}

  async close(): Promise<void> {
    await (await this.browser)?.close();
  }

  withProject(name: string, body: (project: Project) => Promise<void>): void {
    if (this.wanted.length > 0 && !this.wanted.some((part) => name.includes(part))) return;
    test(name, async () => {
      const project = new Project();
      await body(project).finally(() => project.stop());
    });
  }

  withPage(name: string, body: (visit: Visit) => Promise<void>): void {
    this.withProject(name, async (project) => {
      this.browser ??= startBrowser();
      const page = await (await this.browser).newPage({
        viewport: { width: 760, height: 460 },
        reducedMotion: "reduce",
      });
      const errors: string[] = [];
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("console", (message) => {
        // A save may overtake a request, which the browser logs.
        if (message.type() === "error" && !message.text().includes("status of 4")) errors.push(message.text());
      });
      const view = async (...words: string[]) => {
        await page.goto(await project.view(...words));
        await settled(page);
      };
      const picture = async (title: string) => {
        const folder = process.env.DEADFALL_SCREENSHOTS;
        if (folder) await page.screenshot({ path: join(folder, `${title}.png`) });
        return page.screenshot({ clip: (await page.locator("main").boundingBox()) ?? undefined });
      };
      try {
        await body({ project, page, view, picture });
      } finally {
        await page.close();
        assert.deepEqual(errors, []);
      }
    });
  }
}

/** Where the foot of a name or a pin is on the screen. */
export async function spotOf(page: Page, text: string): Promise<{ x: number; y: number }> {
  const box = await page.locator("#labels").getByText(text, { exact: true }).boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height };
}
