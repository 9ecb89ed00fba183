import * as THREE from "three";
import * as GPU from "three/webgpu";
import * as TSL from "three/tsl";
import { createMaterial } from "./land.js";

async function start(backend, side) {
  if (backend === "three") {
    const renderer = new THREE.WebGLRenderer();
    const target = new THREE.WebGLRenderTarget(side, side, { type: THREE.FloatType });
    const read = () => {
      const pixels = new Float32Array(4 * side * side);
      renderer.readRenderTargetPixels(target, 0, 0, side, side, pixels);
      return pixels;
    };
    return { renderer, target, read };
  }
  const renderer = await new GPU.WebGPURenderer({ forceWebGL: backend === "webgl" }).init();
  if (Boolean(renderer.backend.isWebGPUBackend) !== (backend === "webgpu")) {
    throw new Error(`the renderer is not on ${backend}`);
  }
  const target = new THREE.RenderTarget(side, side, { type: THREE.FloatType });
  return { renderer, target, read: () => renderer.readRenderTargetPixelsAsync(target, 0, 0, side, side) };
}

// A material whose red is the displaced surface's z.
function depth() {
  const material = createMaterial();
  if (material.isNodeMaterial) {
    // Lifted, since a node material writes nothing below 0.
    material.outputNode = TSL.vec4(TSL.positionView.z.add(6), 0, 0, 1);
    return material;
  }
  const compile = material.onBeforeCompile;
  material.customProgramCacheKey = () => "depth";
  material.onBeforeCompile = (shader) => {
    compile(shader);
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <dithering_fragment>",
      "gl_FragColor.r = 6.0 - vViewPosition.z;",
    );
  };
  return material;
}

// The template's mesh from above: in even light, in slanted light, and as 1 + its z.
export async function views(backend, shape, side) {
  const { renderer, target, read } = await start(backend, side);
  renderer.setRenderTarget(target);
  const camera = new THREE.OrthographicCamera(-4, 4, 4, -4, 0.1, 9);
  camera.position.z = 5;
  const geometry =
    shape === "plane"
      ? new THREE.PlaneGeometry(8, 8, 2 * side, 2 * side)
      : new THREE.SphereGeometry(3, 256, 128);

  const draw = async (material, light) => {
    material.uniforms.land_time.value = 1.5;
    renderer.render(new THREE.Scene().add(new THREE.Mesh(geometry, material), light), camera);
    return Array.from(await read());
  };
  const sky = new THREE.AmbientLight("white", Math.PI);
  const sun = new THREE.DirectionalLight("white", Math.PI);
  sun.position.set(1, 0.5, 1);
  return [
    await draw(createMaterial(), sky),
    await draw(createMaterial(), sun),
    await draw(depth(), sky),
  ];
}
