import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { request } from "node:http";
import type { View } from "../../viewer/src/data";
import type { Project } from "./harness";
import type { Visits } from "./visits";

/** `path` is sent as it is, where fetch() would tidy it. */
function statusOf(address: string, path: string, options: { method?: string; headers?: { Host: string } } = {}) {
  return new Promise<number | undefined>((resolve, reject) => {
    request(address, { path, agent: false, ...options }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });
}

async function firstView(address: string): Promise<View> {
  const events = (await fetch(`${address}events`)).body?.getReader();
  while (!new TextDecoder().decode((await events?.read())?.value).includes("data:"));
  await events?.cancel();
  return (await fetch(`${address}data/1/0/view`)).json() as Promise<View>;
}

const refusal = (project: Project, words: string[], stderr: RegExp) =>
  assert.throws(() => project.run(...words), { status: 2, stderr });

export function testServing(visits: Visits): void {
  visits.withProject("the server gives this map to its own Host alone, and changes no file", async (project) => {
    const stamps = () =>
      readdirSync(project.path("dungeons")).map((name) => [name, statSync(project.path(`dungeons/${name}`)).mtimeMs]);
    const before = stamps();
    const address = await project.view("dungeons/cellar.json");
    const { port } = new URL(address);
    assert.equal((await firstView(address)).title, "The vintner's cellar");
    assert.equal(await statusOf(address, "/", { headers: { Host: `localhost:${port}` } }), 200);
    for (const Host of [`maps.example:${port}`, `127.0.0.1:${port}.example`, "127.0.0.1"]) {
      assert.equal(await statusOf(address, "/data/1/0/view", { headers: { Host } }), 403, Host);
    }
    for (const path of [
      "/cellar.json",
      "/dungeons/cellar.json",
      "/data/1/0/../../../maps/gorge.json",
      "/data/1/0/none",
    ]) {
      assert.equal(await statusOf(address, path), 404, path);
    }
    assert.equal(await statusOf(address, "/data/2/0/view"), 410);
    assert.equal(await statusOf(address, "/", { method: "PUT" }), 405);
    refusal(project, ["view", "dungeons/cellar.json", "--no-open", "--port", port], /cannot listen on 127\.0\.0\.1/);
    assert.deepEqual(stamps(), before);
  });

  visits.withProject("the findings are those of validate, under the team's settings", async (project) => {
    const file = "broken/careless-pass.json";
    const validated = () => {
      const sorted = (text: string) =>
        (JSON.parse(text).findings as View["findings"]).map((it) => `${it.rule} ${it.severity} ${it.message}`).sort();
      try {
        return sorted(project.run("validate", file, "--format", "json"));
      } catch (failure) {
        return sorted((failure as { stdout: string }).stdout);
      }
    };
    const all = validated();
    project.save(".deadfall.json", JSON.stringify({ rules: { [all[0]?.split(" ")[0] ?? ""]: "off" } }));
    const { findings } = await firstView(await project.view(file));
    assert.ok(findings.length > 0 && findings.length < all.length);
    assert.deepEqual(findings.map((it) => `${it.rule} ${it.severity} ${it.message}`).sort(), validated());
  });

  visits.withProject("a file with no map in it is refused at once", async (project) => {
    project.save("other.json", '{"name": "not a map"}');
    refusal(project, ["view", "other.json", "--no-open"], /other\.json/);
    refusal(project, ["view", "missing.json", "--no-open"], /missing\.json: cannot/);
  });

  visits.withProject("a saved page is replaced only while nobody has changed it", async (project) => {
    project.run("export", "dungeons/cellar.json", "-o", "level.html");
    project.run("export", "arenas/vent_ambush.json", "-o", "level.html");
    project.run("export", "recipes/throne-room.sheet", "-o", "level.html");
    project.edit("level.html", "<title>deadfall", "<title>mine");
    refusal(project, ["export", "dungeons/cellar.json", "-o", "level.html"], /--force/);
    refusal(project, ["export", "arenas/vent_ambush.json", "-o", "level.glb"], /a scenario/);
  });
}
