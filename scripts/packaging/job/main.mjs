import { Field, init, presets } from "noisefield";

await init();
const terrain = presets().find((preset) => preset.name === "terrain");
const field = Field.parse(terrain.recipe).withSeed(42);
const samples = field.fill({ size: [64, 48], step: 0.125, start: [-16, 8] });
process.stdout.write(new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength));
