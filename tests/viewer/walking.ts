// The page's clock is held and wound on by hand, so distances are exact however slowly frames are drawn.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { settled, shows } from "./harness";
import type { Visit, Visits } from "./visits";

class Player {
  private constructor(private readonly page: Page) {}

  /** Each of these maps starts the party facing +x, so W is +x and D is +z. */
  static async start({ page, view }: Visit, ...words: string[]): Promise<Player> {
    await page.setViewportSize({ width: 480, height: 320 });
    await page.clock.install();
    await view(...words);
    await page.keyboard.press("w");
    await shows(page, "#whereabouts", "facing +x, walking");
    await settled(page);
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
    return new Player(page);
  }

  async wait(seconds: number): Promise<void> {
    for (let left = seconds; left > 0; left -= 9)
      await this.page.clock.fastForward(Math.round(Math.min(left, 9) * 1000));
  }

  async hold(key: string, seconds: number): Promise<void> {
    await this.page.keyboard.down(key);
    await this.wait(seconds);
    await this.page.keyboard.up(key);
  }

  async sees(where: string, told: Record<string, string> = {}): Promise<void> {
    await shows(this.page, "#whereabouts", where);
    for (const [id, text] of Object.entries(told)) await shows(this.page, `#${id}`, text);
  }
}

const redPng = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

function redShare(page: Page, png: Buffer): Promise<number> {
  return page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.drawImage(image, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
    return pixels.filter((pixel) => (pixel & 255) > 4 * ((pixel >> 8) & 255) + 20).length / pixels.length;
  }, Array.from(png));
}

export function testWalking(visits: Visits): void {
  visits.withPage("a walk in a kit sees its textures, and is stopped where it is without one", async (visit) => {
    const { project, page } = visit;
    mkdirSync(project.path("red"));
    writeFileSync(project.path("red/red.png"), Buffer.from(redPng, "base64"));
    project.save("red/wall.mtl", "newmtl brick\nmap_Kd red.png\n");
    project.save("red/wall.obj", "mtllib wall.mtl\nusemtl brick\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    const player = await Player.start(visit, "course.json", "--kit", "red");
    assert.ok((await redShare(page, await visit.picture("walk-in-a-kit"))) > 0.1);
    await player.hold("w", 4);
    await player.sees("[3, 0, 1]", { prompt: "Locked: it needs the key brass" });
    await player.hold("a", 2);
    await player.sees("[3, 0, 1]");
  });

  visits.withPage("a walk goes by keys, a lever, special doors, stairs, a drop and the lift", async (visit) => {
    const player = await Player.start(visit, "course.json");
    await player.hold("w", 4);
    await player.sees("[3, 0, 1]", { prompt: "Locked: it needs the key brass" });
    await visit.picture("walk-locked");
    // From a leaf, which stands across the middle of its square, this is to the middle of the square before.
    const backFromLeafS = (3 - 0.45) / 3;
    await player.hold("s", backFromLeafS);
    await player.hold("d", 1);
    await player.sees("[2, 0, 2]", { holding: "brass" });
    await player.hold("a", 1);
    await player.hold("w", 5);
    await player.sees("[5, 0, 1]", { prompt: "Shut until the lever winch is down" });
    await player.hold("s", backFromLeafS);
    await player.hold("e", 0.1);
    await player.hold("w", 5);
    await player.sees("[7, 0, 1]", { prompt: "Spend small on this door", holding: "brasssmall" });
    await player.hold("e", 0.1);
    await player.hold("w", 4);
    await player.sees("[8, 0, 1]", { prompt: "Push the wall" });
    assert.doesNotMatch(await visit.page.locator("#holding").innerText(), /small/);
    await player.hold("e", 0.1);
    await player.hold("w", 3.6);
    await player.sees("[12, 0, 1]");
    await visit.picture("walk-stairs");
    await player.hold("s", 3);
    await player.sees("[11, 0, 1]", { prompt: "One-way" });
    visit.project.edit("course.json", '"one_way"', '"shortcut"');
    await visit.page.locator('body[data-shown="2/0"][aria-busy="false"]').waitFor();
    await player.wait(0.1);
    await player.sees("[11, 0, 1]", { prompt: "A shortcut", holding: "No keys" });
    // 4.05 m at 3 m/s, a flight 7.2 m long at 2 m/s, and then half a square.
    await player.hold("w", 1.35 + 3.6 + 0.5);
    await player.sees("[15, 1, 1] facing +x, walking");
    await player.hold("w", 4);
    await player.sees("[17, 0, 1]", { prompt: "Ride up" });
    await player.hold("Space", 1);
    await player.sees("riding the lift");
    await player.wait(2);
    await player.hold("d", 1);
    await player.sees("[17, 1, 2]", { messages: "You have reached the goal." });
  });

  visits.withPage(
    "a walk springs an ambush, climbs the vent and crawls the duct, at the party's speeds",
    async (visit) => {
      const player = await Player.start(visit, "dungeons/cellar.json");
      await player.hold("d", 1);
      // The way leads between a crate and a safe that are 0.9 m apart, and ends 8.1 m from the vent.
      await player.hold("w", 9.3);
      await player.sees("[11, 0, 3]");
      assert.equal(await visit.page.locator("#messages").innerText(), "");
      await player.hold("w", 0.3);
      await player.wait(0.8);
      await player.sees("[12, 0, 3]", { messages: "grate falls" });
      const falling = await visit.picture("walk-ambush");
      await player.wait(2);
      assert.equal(await visit.page.locator("#messages").getByText("member meat_sack lands").count(), 2);
      assert.ok(!falling.equals(await visit.picture("walk-landed")));
      await player.hold("w", 2.4);
      await player.hold("Space", 4.7);
      await player.sees("[14, 0, 3] facing +x, climbing");
      await player.hold("Space", 0.4);
      await player.hold("ArrowLeft", 1.5);
      await player.hold("w", 15);
      await player.sees("[10, 1, 3] facing -x, crouching");
      await visit.picture("walk-duct");
      await player.hold("w", 14.5);
      await player.sees("[6, 1, 3] facing -x, walking");
      await player.hold("s", 32);
      await player.sees("[14, 1, 3] facing -x, crouching", { prompt: "Climb down" });
      await player.hold("c", 5.2);
      await player.sees("[14, 0, 3] facing -x, walking");
    },
  );

  visits.withPage("a walk is stopped by a gap that the lint calls too narrow", async (visit) => {
    visit.project.edit("dungeons/cellar.json", '"offset_m": [0, 0.95]', '"offset_m": [0, 0.83]');
    visit.project.edit("dungeons/cellar.json", '"###+#######.......######"', '"###########.......######"');
    const player = await Player.start(visit, "dungeons/cellar.json");
    await player.hold("d", 1);
    await player.hold("w", 9);
    await player.sees("[8, 0, 3]");
    await visit.page.keyboard.press("Escape");
    await shows(visit.page, "#findings", "0.78 m");
  });
}
