import { App } from "./app";
import { showFault } from "./panels/banner";
import { pageSource } from "./source";

try {
  new App(pageSource());
} catch (error) {
  showFault("file", { message: String(error), help: "this page needs a browser with WebGL 2" });
}
