// The time from a save until the page has all that it needs to draw the new map, its findings included.
import { Project, settled, startBrowser } from "./harness";

const saves = 7;

async function main(): Promise<void> {
  const project = new Project();
  const browser = await startBrowser();
  try {
    for (const [title, ...recipe] of [
      ["default dungeon", "dungeon"],
      ["650 x 650 battlefield", "battlefield", "--size", "650x650"],
    ]) {
      project.run("generate", ...recipe, "--seed", "7", "-o", "map.json", "--force");
      const page = await browser.newPage({ viewport: { width: 480, height: 320 } });
      // With no graphics card, drawing would take the cores from the program for many seconds after each save.
      await page.addInitScript(() => {
        const draws = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"] as const;
        for (const draw of draws) WebGL2RenderingContext.prototype[draw] = () => undefined;
      });
      await page.goto(await project.view("map.json"));
      const seconds: number[] = [];
      for (let save = 1; save <= saves; save++) {
        await settled(page);
        const savedAt = Date.now();
        project.save("map.json", `${project.read("map.json")}\n`);
        await page.locator(`body[data-shown="${save + 1}/0"]`).waitFor();
        const arrivedAt = await page.evaluate(
          () => performance.timeOrigin + (performance.getEntriesByName("map-arrived").at(-1)?.startTime ?? Number.NaN),
        );
        seconds.push((arrivedAt - savedAt) / 1000);
      }
      const sorted = seconds.sort((a, b) => a - b).map((time) => time.toFixed(2));
      console.log(
        `${title}: median ${sorted[saves >> 1]} s of ${saves} saves, from ${sorted[0]} to ${sorted.at(-1)} s`,
      );
      await page.close();
      project.stop();
    }
  } finally {
    project.stop();
    await browser.close();
  }
}

void main();
