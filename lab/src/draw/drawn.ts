import type { LayerName, Sampling } from "../engine/spec";
import type { PanelFrame } from "../model/frame";
import type { Samples } from "./layer";
import type { HeightFit } from "./fit";

export type Layers = Partial<Record<LayerName, Samples>>;

/** A panel as it stands on the canvas. Its rectangle counts the canvas's pixels. */
export interface Drawn {
  panel: PanelFrame;
  layers: Layers;
  sampling: Sampling;
  /** Whether a worker gave it fewer samples than it has room for. */
  isThinned: boolean;
  fit: HeightFit;
}
