// Clouds, fire and a displaced sphere. Each recipe becomes a three.js module as the page loads.
/* global document */
import { Field, init, presets } from "noisefield";
import * as THREE from "three/webgpu";
import { uv, vec3 } from "three/tsl";

const PLANET = `
height = 0.3 * fbm(simplex(x, y, z, t / 10), octaves=4)
ramp(height, -0.08, "#16386b", 0, "#d9c78f", 0.03, "#3f7a3a", 0.12, "#ffffff")`;

/** What `noisefield shader --template tsl` prints. A project would keep that as a file. */
function load(recipe) {
  const source = Field.parse(recipe).shader("tsl");
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

async function picture(preset) {
  const { createUniforms, fieldColor } = await load(
    presets().find((it) => it.name === preset).recipe,
  );
  const uniforms = createUniforms();
  const material = new THREE.MeshBasicNodeMaterial();
  material.colorNode = fieldColor(vec3(uv().mul(8), 0), uniforms);
  return { mesh: new THREE.Mesh(new THREE.PlaneGeometry(2.9, 2.9), material), uniforms };
}

async function sphere() {
  const material = (await load(PLANET)).createMaterial({ roughness: 0.8 });
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(1.2, 192, 96), material);
  return { mesh, uniforms: material.uniforms };
}

await init();
const parts = [await picture("clouds"), await picture("fire"), await sphere()];
const sun = new THREE.DirectionalLight("white", 3);
sun.position.set(-1, 1, 1);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight("white", 0.3));
parts.forEach(({ mesh }, index) => scene.add(mesh.translateX(3 * index - 3)));

const canvas = document.querySelector("canvas");
const renderer = await new THREE.WebGPURenderer({ canvas }).init();
renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
const camera = new THREE.OrthographicCamera(-4.5, 4.5, 1.5, -1.5, -2, 2);
renderer.setAnimationLoop((milliseconds) => {
  for (const { uniforms } of parts) uniforms.field_time.value = milliseconds / 1000;
  renderer.render(scene, camera);
});
