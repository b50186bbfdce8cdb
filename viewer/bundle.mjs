// Bundles the page into one HTML text, and writes the C++ source that holds it.
//   node bundle.mjs PACKAGES-FOLDER OUTPUT.cpp
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [packages = "", output = ""] = process.argv.slice(2);
const modules = resolve(packages, "node_modules");
const sources = join(dirname(fileURLToPath(import.meta.url)), "src");
/** @type {typeof import("esbuild")} */
const esbuild = createRequire(join(modules, "index.js"))("esbuild");

/** @param {string} entry */
function bundled(entry) {
  const { outputFiles } = esbuild.buildSync({
    entryPoints: [join(sources, entry)],
    nodePaths: [modules],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    legalComments: "none",
    logLevel: "error",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

const licences = ["three", "three-mesh-bvh"].map(
  (name) => `/* ${name}\n${readFileSync(join(modules, name, "LICENSE"), "utf8").replaceAll("\r", "")}*/\n`,
);
const script = licences.join("") + bundled("main.ts");
const page = readFileSync(join(sources, "page.html"), "utf8")
  .replace("SCRIPT_HASH", createHash("sha256").update(script).digest("base64"))
  .replace("<!-- style -->", () => `<style>${bundled("style.css")}</style>`)
  .replace("<!-- script -->", () => `<script type="module">${script}</script>`);

writeFileSync(
  output,
  `#include "cli/view/page.hpp"
std::string_view deadfall::cli::bundled_page() {
    static constexpr char text[] = R"deadfall_page(${page})deadfall_page";
    return {text, sizeof text - 1};
}
`,
);
