import { Camera, type Material, Mesh, PlaneGeometry } from "three";

const square = new PlaneGeometry(2, 2);

/** A vertex shader for `screen`. */
export const SCREEN_VERTICES =
  "in vec3 position; void main() { gl_Position = vec4(position, 1.0); }";

/** For materials that place their own vertices. */
export const NO_CAMERA = new Camera();

/** A mesh that its vertex shader places, so three.js cannot know whether it is in view. */
export function unculled(...parts: ConstructorParameters<typeof Mesh>): Mesh {
  const mesh = new Mesh(...parts);
  mesh.frustumCulled = false;
  return mesh;
}

/** A mesh that covers the viewport, if its vertex shader passes positions on. */
export function screen(material: Material): Mesh {
  return unculled(square, material);
}
