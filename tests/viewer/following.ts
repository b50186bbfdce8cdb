import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { settled, shows } from "./harness";
import { spotOf, type Visits } from "./visits";

export function testFollowing(visits: Visits): void {
  visits.withPage(
    "a save shows with the camera where it was, and a broken one over the last good map",
    async (visit) => {
      const { page, project, view, picture } = visit;
      const file = "dungeons/cellar.json";
      await view(file);
      await page.mouse.move(250, 250);
      await page.mouse.wheel(0, 200);
      await page.keyboard.press("PageUp");
      await shows(page, "#labels", "goal");
      await settled(page);
      const goal = await spotOf(page, "goal");

      project.edit(file, '"at": [22, 0, 3]', '"at": [19, 1, 10]');
      await shows(page, ".finding.error", "brass");
      await settled(page);
      assert.deepEqual(await spotOf(page, "goal"), goal);

      project.edit(file, '"format": 1,', '"format": 1');
      await shows(page, "#fault", /cellar\.json:\d+:\d+/);
      assert.deepEqual(await spotOf(page, "goal"), goal);
      await picture("broken-save");

      project.edit(file, '"format": 1', '"format": 1,');
      await page.locator("#fault").waitFor({ state: "hidden" });
    },
  );

  visits.withPage("a scenario follows its map, even one that was missing", async ({ page, project }) => {
    project.edit("arenas/vent_ambush.json", "../dungeons/cellar.json", "later.json");
    await page.goto(await project.view("arenas/vent_ambush.json"));
    await shows(page, "#fault", "later.json");
    project.save("arenas/later.json", project.read("dungeons/cellar.json"));
    await shows(page, "#outcome", "Checks passed: 5 of 5");
    project.edit("arenas/later.json", "meat_sack:2", "meat_sack:3");
    await shows(page, "#outcome", "Failed: two meat sacks land");
  });

  visits.withPage("a recipe's seeds are stepped through, served or saved", async ({ page, project, view, picture }) => {
    project.save("small.json", JSON.stringify({ kind: "dungeon-recipe", format: 1, size: [28, 28], floors: 1 }));
    const showsSeed = async (seed: number) => {
      const made = project.run("generate", "dungeon", "--recipe", "small.json", "--seed", `${seed}`, "-o", "-");
      await page.locator(`body[data-shown="1/${seed}"]`).waitFor();
      await shows(page, "#summary", `, ${JSON.parse(made).rooms.length} rooms`);
      await settled(page);
      return spotOf(page, "start");
    };
    await view("small.json");
    const first = await showsSeed(1);
    await page.keyboard.press("]");
    const second = await showsSeed(2);
    assert.notDeepEqual(second, first);
    await page.locator("#seed").fill("9007199254740991");
    await page.keyboard.press("Enter");
    await showsSeed(Number.MAX_SAFE_INTEGER);
    await picture("recipe");

    project.run("export", "small.json", "-o", "seeds.html");
    await page.goto(pathToFileURL(project.path("seeds.html")).href);
    await showsSeed(1);
    await page.getByLabel("Next seed").click();
    assert.deepEqual(await showsSeed(2), second);
  });
}
