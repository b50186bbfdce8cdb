// Draws the README's picture of the viewer, to the path that it is given.
import { Project, settled, startBrowser } from "./harness";

async function main(path: string): Promise<void> {
  const project = new Project();
  const browser = await startBrowser();
  try {
    // With a lock in place of its shortcut, the example can strand the party.
    project.edit("dungeons/gatehouse.sheet", "door 2 kind=shortcut from=10,0,7", "lock door=2 key=small");
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
    await page.goto(await project.view("dungeons/gatehouse.sheet"));
    await settled(page);
    await page.locator(".finding", { hasText: "party-stranded" }).click();
    await settled(page);
    while (await page.locator("#step-on").isEnabled()) await page.keyboard.press(".");
    await page.keyboard.press("f");
    await settled(page);
    await page.screenshot({ path });
  } finally {
    project.stop();
    await browser.close();
  }
}

void main(process.argv[2] ?? "");
