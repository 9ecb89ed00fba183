import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { linkTo } from "../documents/link";
import { design } from "../state/store";
import { imagesIn } from "../text/files";
import { TextOut } from "./TextOut";
import { Dialog } from "./widgets";

export function ShareDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [link, setLink] = useState<string | null>(null);
  useEffect(() => void linkTo(design.peek()).then(setLink), []);
  const paths = design.peek().recipes.flatMap(({ text }) => imagesIn(text).map(({ path }) => path));
  return (
    <Dialog title="Share" onClose={onClose}>
      <p>This link holds the recipes, the sliders and the view. Nothing is stored on a server.</p>
      {paths.length > 0 && (
        <p class="note warning">
          It holds no pictures. Send {[...new Set(paths)].join(", ")} with it.
        </p>
      )}
      {link && <TextOut label="Link" text={link} />}
    </Dialog>
  );
}
