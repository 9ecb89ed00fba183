import type { JSX } from "preact";

import { Editor } from "../editor/Editor";
import { Controls } from "./Controls";
import { FileTarget } from "./FileTarget";
import { Header } from "./Header";
import { Measures } from "./Measures";
import { Notices } from "./Notices";
import { Picture } from "./Picture";
import { SceneCard } from "./SceneCard";
import { Stages } from "./Stages";
import { Toolbar } from "./Toolbar";

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <Notices />
      <FileTarget />
      <main>
        <div class="desk">
          <SceneCard />
          <section class="recipe" aria-label="Editor">
            <Editor />
          </section>
          <Controls />
        </div>
        <div class="easel">
          <Toolbar />
          <Picture />
          <Stages />
        </div>
        <Measures />
      </main>
    </>
  );
}
