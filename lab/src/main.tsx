import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/index.css";

import { init } from "noisefield";
import { render } from "preact";

import { keepFollowing } from "./documents/followed";
import { resume } from "./documents/router";
import { keepSaving } from "./documents/session";
import { keepBuilding } from "./model/builds";
import { keepTime } from "./model/clock";
import { keepAreaInView } from "./model/home";
import { keepMeasuring } from "./model/measures";
import { keepReading } from "./model/reading";
import { App } from "./ui/App";

async function start(root: HTMLElement): Promise<void> {
  try {
    // This thread only reads the catalog and the presets. Recipes are compiled in workers.
    await init();
  } catch (error) {
    root.textContent = `The lab cannot load its WebAssembly module: ${String(error)}`;
    return;
  }
  await resume();
  keepSaving();
  keepFollowing();
  keepBuilding();
  keepAreaInView();
  keepMeasuring();
  keepReading();
  keepTime();
  render(<App />, root);
}

void start(document.getElementById("lab") as HTMLElement);
