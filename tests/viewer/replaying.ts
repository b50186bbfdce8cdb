import assert from "node:assert/strict";
import { settled, shows } from "./harness";
import { spotOf, type Visits } from "./visits";

export function testReplaying(visits: Visits): void {
  visits.withPage("a scenario replays the simulator's own run, and is paused and dragged", async (visit) => {
    const { page, project, view, picture } = visit;
    const file = "arenas/rockfall_alpine_pass.json";
    project.run("simulate", file, "-o", "events.jsonl");
    const events: { type: string; time_s: number; troop: string }[] = project
      .read("events.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const strikes = events.filter((event) => event.type === "troop_struck");
    assert.ok(strikes[0]);
    await view(file);
    const rows = page.locator(".event", { hasText: /troop \S+ struck/ });
    assert.deepEqual(
      await rows.locator("time").allInnerTexts(),
      strikes.map((event) => event.time_s.toFixed(1)),
    );

    const clock = page.locator("#clock");
    const opened = await clock.innerText();
    await page.keyboard.press("Space");
    await clock.filter({ hasNotText: opened }).waitFor();
    await page.getByRole("button", { name: "Pause" }).click();
    await settled(page);

    await rows.first().click();
    await shows(page, "#labels", new RegExp(`${strikes[0].troop}: \\d+ of \\d+, \\d+% health`));
    await picture("replay-strike");
    const track = await page.locator("#time").boundingBox();
    assert.ok(track);
    await page.mouse.move(track.x + track.width / 2, track.y + track.height / 2);
    await page.mouse.down();
    await page.mouse.move(track.x - 10, track.y);
    await page.mouse.up();
    await shows(page, "#clock", /^0\.0 /);
    await settled(page);
    assert.equal(await page.locator("#labels").getByText("health").count(), 0);
  });

  visits.withPage("a trap replays the trial behind its verdict", async ({ page, project, view, picture }) => {
    const [trap] = JSON.parse(project.run("simulate", "maps/gorge.json", "--format", "json")).traps;
    await view("maps/gorge.json");
    await page.keyboard.press("r");
    await shows(page, "#outcome", `Verdict: ${trap.verdict}`);
    await shows(page, "#outcome", `${Math.round(trap.reach_share * 100)}% of its boulders reach`);
    await page.locator(".event.grave").first().click();
    await settled(page);
    await picture("replay-trap");
  });

  visits.withPage("a dungeon's scenario follows the party from floor to floor", async ({ page, view, picture }) => {
    await view("arenas/vent_ambush.json");
    assert.equal(await page.locator("#labels").getByText("meat_sack").count(), 0);
    await page.locator(".event", { hasText: "member meat_sack lands" }).last().click();
    await shows(page, "#labels", "meat_sack");
    await settled(page);
    const party = await spotOf(page, "party");
    await picture("replay-ambush");
    await page.locator(".event", { hasText: "climb ends" }).click();
    await page.locator('#floors [aria-pressed="true"]', { hasText: "1" }).waitFor({ state: "attached" });
    await settled(page);
    assert.equal((await spotOf(page, "party")).x, party.x);
  });
}
