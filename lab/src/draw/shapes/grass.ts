import { BufferAttribute, BufferGeometry, DoubleSide, MathUtils } from "three";

import { unculled } from "../screen";
import source from "./grass.glsl?raw";
import { ground, onGround, orbiting, staged } from "./studio";
import type { Drawing, Uniforms } from "./uniforms";

const BLADES = 40_000;
const SAMPLES = 256;

/** A blade is a strip of two quads and a tip. x is the side, and y how far up. */
const CORNERS = [...[0, 0.4, 0.75].flatMap((up) => [-1, up, 0, 1, up, 0]), 0, 1, 0];
const TRIANGLES = [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6];

/** One mesh for all, since instances of seven vertices leave most of a GPU's lanes idle. */
function blades(): BufferGeometry {
  const corners = CORNERS.length / 3;
  const [positions, lots] = [3, 4].map((size) => new Float32Array(size * corners * BLADES));
  const indices = new Uint32Array(TRIANGLES.length * BLADES);
  // Seeded, so that a link shows the same meadow to everyone.
  MathUtils.seededRandom(1);
  for (let blade = 0; blade < BLADES; blade++) {
    const first = corners * blade;
    const lot = Array.from({ length: 4 }, () => MathUtils.seededRandom());
    for (let corner = first; corner < first + corners; corner++) lots.set(lot, 4 * corner);
    positions.set(CORNERS, 3 * first);
    indices.set(
      TRIANGLES.map((corner) => first + corner),
      TRIANGLES.length * blade,
    );
  }
  return new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("lot", new BufferAttribute(lots, 4));
}

export function grass(uniforms: Uniforms): Drawing {
  const meadow = unculled(blades(), uniforms.material(source, { side: DoubleSide }));
  return {
    scene: staged(uniforms, [meadow], `#define BACKDROP\n${source}`),
    sampling: (panel) => ground(panel, SAMPLES),
    camera: (panel) => orbiting(panel, 46, 0.85, 0.06),
    placeOf: onGround,
  };
}
