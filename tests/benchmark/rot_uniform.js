// Carves COUNT maps of 64 x 64 with rot.js, and prints how many that is for each CPU second, after a warm-up.
const ROT = require("rot-js");

function carve(count) {
  for (let seed = 1; seed <= count; ++seed) {
    ROT.RNG.setSeed(seed);
    new ROT.Map.Uniform(64, 64).create(() => {});
  }
}

const count = Number(process.argv[2]);
carve(500);
const before = process.cpuUsage();
carve(count);
const used = process.cpuUsage(before);
console.log((count * 1e6) / (used.user + used.system));
