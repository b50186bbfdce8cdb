// Every test of the viewer, in one process so that they share one browser. Arguments narrow them by name.
import { after } from "node:test";
import { testFollowing } from "./following";
import { testLooking } from "./looking";
import { testReplaying } from "./replaying";
import { testServing } from "./serving";
import { Visits } from "./visits";
import { testWalking } from "./walking";

const visits = new Visits(process.argv.slice(2));
after(() => visits.close());

testServing(visits);
testLooking(visits);
testFollowing(visits);
testWalking(visits);
testReplaying(visits);
