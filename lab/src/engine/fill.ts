// Fills a layer on the CPU, for recipes that no shader can or should run.

import { fieldsOf } from "./fields";
import { type LayerName, type Sampling, type Spec, stepsOf } from "./spec";

/** As `draw/layer.frag` places them. */
function pointsOnSphere({ size: [width, height], origin }: Sampling, radius: number): Float64Array {
  const points = new Float64Array(3 * width * height);
  for (let index = 0; index < width * height; index++) {
    const longitude = (((index % width) + 0.5) / width - 0.5) * 2 * Math.PI;
    const latitude = ((Math.floor(index / width) + 0.5) / height - 0.5) * Math.PI;
    const ring = radius * Math.cos(latitude);
    points[3 * index] = origin[0] + ring * Math.sin(longitude);
    points[3 * index + 1] = origin[1] + radius * Math.sin(latitude);
    points[3 * index + 2] = origin[2] + ring * Math.cos(longitude);
  }
  return points;
}

/** Four numbers for each sample, as a texture wants. */
export function fill(spec: Spec, name: LayerName, sampling: Sampling): Float32Array {
  const field = fieldsOf(spec).layer(name);
  const { radius, size, origin, time } = sampling;
  const samples = radius
    ? field.sampleMany(pointsOnSphere(sampling, radius), 3, { time })
    : field.fill({ size, origin, time, step: stepsOf(sampling) });
  const { channels } = field;
  const texels = new Float32Array((4 * samples.length) / channels);
  samples.forEach((value, index) => {
    texels[4 * Math.floor(index / channels) + (index % channels)] = value;
  });
  return texels;
}
