import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { isContextLost, isPainting, keepPainting } from "../draw/picture";
import { asDrawn } from "../model/builds";
import { pictureSize } from "../model/layout";
import { store } from "../state/store";
import { PanelOverlay } from "./PanelOverlay";

/** Finer than this costs more than it shows. */
const MOST_PIXEL_RATIO = 2;

export function Picture(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      // Whole pixels, so that the browser does not stretch the samples.
      Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
      pictureSize.value = {
        width,
        height,
        pixelRatio: Math.min(devicePixelRatio, MOST_PIXEL_RATIO),
      };
    });
    observer.observe(element.parentElement as HTMLElement);
    keepPainting(element);
    return () => observer.disconnect();
  }, []);
  return (
    <section class="picture" aria-label="Picture" aria-busy={isPainting}>
      <canvas ref={canvas} />
      {store.panels.value.map((panel) => (
        <PanelOverlay key={panel.id} panel={asDrawn(panel)} />
      ))}
      {isContextLost.value && (
        <p class="waiting" role="status">
          The browser took the graphics context away. The picture returns with it.
        </p>
      )}
    </section>
  );
}
