import type { Design, Panel } from "../state/design";

/** A panel, whose recipe is named: a file in `recipes/`, or else one of the library's presets. */
export type ScenePanel = Partial<Omit<Panel, "recipe">> & { recipe: string };

export interface Scene {
  name: string;
  title: string;
  /** What to look for, in two sentences. */
  text: string;
  panels: ScenePanel[];
  /** What the mistake switch puts beside the first panel. */
  mistake?: ScenePanel;
  start?: Partial<Design>;
}

export const SCENES: Scene[] = [
  {
    name: "landscape",
    title: "Terrain",
    text: "Every point reads one continuous field, and is lit by that field's exact normal. The mistake draws a new height for each vertex and frame, so the land is spikes that jitter.",
    panels: [{ recipe: "landscape", label: "A continuous field", shape: "terrain" }],
    mistake: { recipe: "spikes", label: "Unrelated heights", shape: "terrain" },
    start: { sea: true, lift: 1.5 },
  },
  {
    name: "world",
    title: "World",
    text: "Erosion, lakes and rivers depend on their neighbours, so they are computed over the whole area, and again for each seed. Turn erosion down to 0 to see the bare noise, or choose the shape Terrain.",
    panels: [{ recipe: "world" }],
    start: { lift: 1.5 },
  },
  {
    name: "grass",
    title: "Grass",
    text: "Each of 40,000 blades bends by the noise at its root, so gusts roll across the meadow. With the sine of time in place of noise, all blades move as one.",
    panels: [{ recipe: "grass", label: "Noise of place and time", shape: "grass", stage: "sway" }],
    mistake: {
      recipe: "grass",
      label: "sin(t)",
      shape: "grass",
      stage: "sway",
      settings: { unison: 1 },
    },
    start: { camera: { x: 4, y: 4, span: 20 }, orbit: { yaw: 0.15, pitch: 0.27 }, time: 1 },
  },
  {
    name: "clouds",
    title: "Clouds",
    text: "A narrow smoothstep cuts fractal noise into cloud and clear sky. With a persistence of 0.95 the octaves average out, and a wide smoothstep leaves only haze.",
    panels: [{ recipe: "clouds", label: "A narrow cut" }],
    mistake: {
      recipe: "clouds",
      label: "Persistence 0.95, a wide cut",
      settings: { persistence: 0.95, softness: 0.5 },
    },
  },
  {
    name: "voxels",
    title: "Voxels",
    text: "A block is solid where 3D noise passes a threshold. Perlin's shapes line up with the axes, as simplex's do not; turn both and look along an edge.",
    panels: [{ recipe: "blocks", label: "Simplex", shape: "voxels", stage: "by_simplex" }],
    mistake: { recipe: "blocks", label: "Perlin", shape: "voxels", stage: "by_perlin" },
  },
  {
    name: "ice",
    title: "Ice",
    text: "Zoom in, and cellular crystals and fine octaves keep the surface sharp. With one frequency alone there is nothing finer to find, and all is a blur.",
    panels: [{ recipe: "ice", label: "Crystals and octaves" }],
    mistake: { recipe: "ice", label: "One frequency", settings: { crystals: 0, frost: 0 } },
  },
  {
    name: "four-panels",
    title: "The four panels",
    text: "One octave drifts, many make a fractal, and a mapping turns that into clouds or fire. The blob is the same idea in 3D, pushing a sphere along its normals.",
    panels: [
      { recipe: "perlin-flow" },
      { recipe: "fbm" },
      { recipe: "clouds" },
      { recipe: "fire", isBelow: true },
      { recipe: "blob", shape: "sphere" },
    ],
  },
  {
    name: "value-noise",
    title: "Value noise",
    text: "All four fades blend the same random numbers on the same lattice. Turn to slope or relief, or drag the profile across a grid line, to see which hide the creases.",
    panels: ["nearest", "linear", "smooth", "quintic"].map((stage) => ({
      recipe: "value-noise",
      stage,
    })),
    start: { active: 3, showsLine: true, colormap: "magma", camera: { x: 3, y: 3, span: 6 } },
  },
  {
    name: "value-vs-gradient",
    title: "Value against gradient noise",
    text: "Value noise peaks on the lattice and looks blocky, while gradient noise is zero there and peaks between. Choose a panel and then a stage below, to give either noise any fade.",
    panels: [
      { recipe: "value-vs-gradient", label: "Value", stage: "value_smooth" },
      { recipe: "value-vs-gradient", label: "Gradient", stage: "gradient_smooth" },
    ],
  },
  {
    name: "static",
    title: "Static against noise",
    text: "In static no sample knows its neighbour, so its spectrum is flat and zooming shows nothing new. Noise is random only from afar, and its power lies in one band of frequencies.",
    panels: [
      { recipe: "static", label: "Static", stage: "random" },
      { recipe: "static", label: "Noise", stage: "noise" },
    ],
  },
  {
    name: "animation",
    title: "Three kinds of animation",
    text: "Time added to a place slides the pattern, and time in the frequency makes it breathe. Only time as an axis of its own changes the pattern where it stands.",
    panels: [
      { recipe: "perlin-flow", label: "Drift", stage: "height" },
      { recipe: "pulse", label: "Pulse" },
      { recipe: "evolve", label: "Evolve" },
    ],
    start: { colormap: "viridis", camera: { x: 4, y: 4, span: 4 } },
  },
  {
    name: "planet",
    title: "Planet",
    text: "A sphere that samples 3D noise has no seam and no pinched poles. Change the seed for another world, and watch which octave draws the continents.",
    panels: [{ recipe: "planet", shape: "sphere" }],
    start: { sea: true, lift: 0.22 },
  },
  {
    name: "scratch",
    title: "Your own",
    text: "Three lines to start from. Type a name for its help, and press Ctrl-Space to see what fits.",
    panels: [{ recipe: "scratch" }],
  },
];
