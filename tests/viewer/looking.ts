import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { settled, shows } from "./harness";
import { spotOf, type Visit, type Visits } from "./visits";

async function eachLayerShows({ page, picture }: Visit, titles: string[]): Promise<void> {
  let before = await picture("layers");
  for (const title of titles) {
    await page.getByLabel(title).click();
    await settled(page);
    const after = await picture(`layer-${title}`);
    assert.ok(!after.equals(before), `${title} changes the picture`);
    before = after;
  }
}

export function testLooking(visits: Visits): void {
  visits.withPage("a dungeon is looked at floor by floor, in layers, and its things are clicked", async (visit) => {
    const { page, project, view } = visit;
    await view("dungeons/cellar.json");
    await shows(page, "#findings", "No findings");
    const hall = await spotOf(page, "bottling_room");
    await page.mouse.click(hall.x, hall.y);
    const line = project
      .read("dungeons/cellar.json")
      .split("\n")
      .findIndex((text) => text.includes("bottling_room"));
    await shows(page, "#inspector", new RegExp(`bottling_room.*\\[14, 0, 10\\].*cellar.json:${line + 1}.*guard`));
    await eachLayerShows(visit, ["Route", "Ducts", "Packs", "Walkable"]);

    await page.keyboard.press("PageUp");
    await shows(page, "#labels", "needs brass");
    assert.equal(await page.locator("#labels").getByText("key brass").count(), 0);
    for (const gesture of ["left", "right", "wheel"] as const) {
      const before = await spotOf(page, "goal");
      await page.mouse.move(200, 200);
      if (gesture === "wheel") {
        await page.mouse.wheel(0, 300);
      } else {
        await page.mouse.down({ button: gesture });
        await page.mouse.move(185, 210);
        await page.mouse.up({ button: gesture });
      }
      await settled(page);
      assert.notDeepEqual(await spotOf(page, "goal"), before, gesture);
    }
  });

  visits.withPage(
    "a finding is flown to, and a stranding play is drawn step by step",
    async ({ page, view, picture }) => {
      await view("dungeons/faults/wrong-door.sheet");
      await page.locator(".pin.error").click();
      await shows(page, ".finding.chosen", /party-stranded.*wrong-door.sheet:\d+:\d+/);
      await shows(page, "#steps", "Step 1 of 3take small at [6, 0, 6]");
      await settled(page);
      const scene = await page.locator("main").boundingBox();
      assert.ok(scene && Math.abs((await spotOf(page, "step 1")).x - scene.width / 2) < 2, "the step is in the middle");
      await page.locator("#step-on").click();
      await shows(page, "#steps", "spend small on the door at [4, 0, 2]");
      await page.keyboard.press(".");
      await shows(page, "#steps", /Step 3 of 3now .*\[9, 0, 2\]/);
      await picture("stranded");
    },
  );

  visits.withPage("a mission shows its map in layers, and a trap is clicked", async (visit) => {
    const { page, view } = visit;
    await view("missions/gorge-ambush.json");
    const [trap] = JSON.parse(visit.project.read("maps/gorge.json")).rockfall_traps;
    const spot = await spotOf(page, trap.id);
    await page.mouse.click(spot.x, spot.y + 8);
    await shows(page, "#inspector", new RegExp(`${trap.id}.*gorge.json:\\d+.*m high.*release`));
    await eachLayerShows(visit, ["Routes", "Boulder tracks", "Walkable"]);
  });

  visits.withPage("a battlefield's finding is flown to", async ({ page, view, picture }) => {
    await view("broken/careless-pass.json");
    await picture("findings");
    const number = await page.locator(".pin").first().innerText();
    await page
      .locator(".finding")
      .nth(Number(number) - 1)
      .click();
    await settled(page);
    const scene = await page.locator("main").boundingBox();
    assert.ok(scene && Math.abs((await spotOf(page, number)).x - scene.width / 2) < 2, "its pin is in the middle");
  });

  visits.withPage("a heightmap and a hand-made room are shown", async ({ page, view, picture }) => {
    await view("heightmaps/terraces.png", "--height-range", "0..32");
    await shows(page, "#labels", "hill_cache_1");
    await picture("heightmap");
    await view("recipes/throne-room.sheet");
    await shows(page, "#findings", "No findings");
    await picture("room");
  });

  visits.withPage("a saved page needs no server, and a map's words stay text in it", async ({ page, project }) => {
    const words = "</script><img src=x onerror=alert(1)>";
    project.edit("dungeons/cellar.json", "The vintner's cellar", words);
    project.edit(
      "dungeons/cellar.json",
      '"door": [12, 1, 10], "key": "brass"',
      '"door": [12, 1, 10], "key": "<img src=y>"',
    );
    project.edit("dungeons/cellar.json", "bottling_room", "<img src=z>");
    project.run("export", "dungeons/cellar.json", "-o", "level.html");
    const address = pathToFileURL(project.path("level.html")).href;
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(address);
    await shows(page, "h1", words);
    await shows(page, "#findings", "<img src=y>");
    await shows(page, "#labels", "<img src=z>");
    await page.keyboard.press("r");
    await shows(page, "#events", "grate falls");
    assert.equal(await page.locator("img").count(), 0);
    assert.deepEqual(requests, [address]);
  });
}
