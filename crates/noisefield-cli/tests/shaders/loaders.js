import * as THREE from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

// Each function loads a file as docs/gltf.md says, and gives what three.js makes of it.

const renderer = new THREE.WebGLRenderer();

// The floats of a view along -z, of `width` units around the origin, with the lowest row first.
function draw(scene, side, width) {
  const target = new THREE.WebGLRenderTarget(side, side, { type: THREE.FloatType });
  const camera = new THREE.OrthographicCamera(-width / 2, width / 2, width / 2, -width / 2, 1, 9);
  camera.position.z = 5;
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  const pixels = new Float32Array(4 * side * side);
  renderer.readRenderTargetPixels(target, 0, 0, side, side, pixels);
  return Array.from(pixels);
}

const loadExr = (file) => new EXRLoader().setDataType(THREE.FloatType).loadAsync(file);
const loadKtx = (file) => new KTX2Loader().detectSupport(renderer).loadAsync(file);
const loadPng = (file) => new THREE.TextureLoader().loadAsync(file);

function sceneOf(geometry, material) {
  return new THREE.Scene().add(new THREE.Mesh(geometry, material));
}

export async function mesh(file) {
  const { scene } = await new GLTFLoader().loadAsync(file);
  const { position } = scene.getObjectByProperty("isMesh", true).geometry.attributes;
  const vertex = (_, index) => new THREE.Vector3().fromBufferAttribute(position, index).toArray();
  return Array.from({ length: position.count }, vertex);
}

export async function picture(file, side) {
  const map = await { exr: loadExr, ktx2: loadKtx, png: loadPng }[file.split(".")[1]](file);
  const material = new THREE.MeshBasicMaterial({ map });
  return draw(sceneOf(new THREE.PlaneGeometry(2, 2), material), side, 2);
}

// The heights of a plane that wears the file as its `displacementMap`.
export async function displaced(file, side) {
  const material = new THREE.MeshStandardMaterial({ displacementMap: await loadExr(file) });
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <dithering_fragment>",
      "gl_FragColor.r = 5.0 - vViewPosition.z;",
    );
  };
  return draw(sceneOf(new THREE.PlaneGeometry(2, 2, 2 * side, 2 * side), material), side, 2);
}

export async function volume(file) {
  const { isData3DTexture, image } = await loadKtx(file);
  return isData3DTexture ? Array.from(image.data) : [];
}

export async function isCube(file) {
  return Boolean((await loadKtx(file)).isCubeTexture);
}

export async function planet(file, side) {
  const material = new THREE.MeshBasicMaterial({ map: await loadPng(file) });
  return draw(sceneOf(new THREE.SphereGeometry(1, 128, 64, -Math.PI / 2), material), side, 1);
}

// The colour of the background in each direction.
export async function sky(name, directions) {
  const faces = ["px", "nx", "py", "ny", "pz", "nz"].map((face) => `${name}_${face}.png`);
  const scene = new THREE.Scene();
  scene.background = await new THREE.CubeTextureLoader().loadAsync(faces);
  scene.background.colorSpace = THREE.NoColorSpace;
  const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
  const camera = new THREE.PerspectiveCamera(1);
  renderer.setRenderTarget(target);
  return directions.flatMap((direction) => {
    camera.lookAt(...direction);
    renderer.render(scene, camera);
    const pixel = new Float32Array(4);
    renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
    return Array.from(pixel);
  });
}
