import FFT from "fft.js";
import type { Range } from "noisefield";

const BINS = 64;

export interface Histogram {
  /** The least and greatest finite value. */
  range: Range;
  /** For each channel, how many values lie in each equal part of the range. */
  counts: number[][];
  mean: number;
  std: number;
  /** The greatest standard deviation of any one channel. */
  maxChannelStd: number;
}

export interface Spectrum {
  side: number;
  /** The power at each frequency, with 0 at `side / 2` along both axes. */
  power: Float32Array;
  /** The mean power of each ring around that, out to `side / 2`. */
  rings: Float32Array;
  /** The frequency of the first ring, in cycles a unit. */
  lowest: number;
}

/** Of the finite values; NaN if there is none. */
export function extent(values: Float32Array): Range {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? [low, high] : [NaN, NaN];
}

export function channelOf(samples: Float32Array, channels: number, channel: number): Float32Array {
  return new Float32Array(samples.length / channels).map(
    (_, index) => samples[index * channels + channel],
  );
}

export function histogram(channels: Float32Array[]): Histogram {
  const [low, high] = extent(Float32Array.from(channels.flatMap((values) => extent(values))));
  const moments = channels.map(() => ({ count: 0, sum: 0, squares: 0 }));
  const counts = channels.map((values, channel) => {
    const own = moments[channel];
    const bins = new Array<number>(BINS).fill(0);
    for (const value of values) {
      if (!Number.isFinite(value)) continue;
      bins[Math.min(BINS - 1, Math.floor((BINS * (value - low)) / (high - low || 1)))]++;
      own.count++;
      own.sum += value - low;
      own.squares += (value - low) ** 2;
    }
    return bins;
  });
  const all = moments.reduce((a, b) => ({
    count: a.count + b.count,
    sum: a.sum + b.sum,
    squares: a.squares + b.squares,
  }));
  const stdOf = ({ count, sum, squares }: typeof all): number =>
    Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2));
  const [mean, maxChannelStd] = [low + all.sum / all.count, Math.max(...moments.map(stdOf))];
  return { range: [low, high], counts, mean, std: stdOf(all), maxChannelStd };
}

/** Transforms each row of a square of complex numbers, and makes it a column. */
function transformRows(fft: FFT, square: Float64Array): Float64Array {
  const side = fft.size;
  const [turned, row] = [new Float64Array(square.length), new Float64Array(2 * side)];
  for (let y = 0; y < side; y++) {
    fft.transform(row, square.subarray(2 * side * y, 2 * side * (y + 1)));
    for (let x = 0; x < side; x++) {
      turned[2 * (side * x + y)] = row[2 * x];
      turned[2 * (side * x + y) + 1] = row[2 * x + 1];
    }
  }
  return turned;
}

/** Of a square of samples that is `span` units across. Its side is a power of two. */
export function spectrum(samples: Float32Array, side: number, span: number): Spectrum {
  const finite = samples.map((value) => (Number.isFinite(value) ? value : 0));
  const mean = finite.reduce((sum, value) => sum + value, 0) / finite.length;
  // A Hann window, without which the square's edges would draw a cross. The alternating sign
  // moves frequency 0 to the middle.
  const window = Array.from(
    { length: side },
    (_, at) => (-1) ** at * Math.sin((Math.PI * (at + 0.5)) / side) ** 2,
  );
  const square = new Float64Array(2 * side * side);
  finite.forEach((value, index) => {
    square[2 * index] = (value - mean) * window[index % side] * window[Math.floor(index / side)];
  });
  const fft = new FFT(side);
  const waves = transformRows(fft, transformRows(fft, square));
  const power = finite.map(
    (_, index) => (waves[2 * index] ** 2 + waves[2 * index + 1] ** 2) / side ** 4,
  );

  const half = side / 2;
  const [sums, counts] = [new Float32Array(half), new Float32Array(half)];
  power.forEach((value, index) => {
    const ring = Math.round(Math.hypot((index % side) - half, Math.floor(index / side) - half)) - 1;
    if (ring < 0 || ring >= half) return;
    sums[ring] += value;
    counts[ring]++;
  });
  return { side, power, rings: sums.map((sum, ring) => sum / counts[ring]), lowest: 1 / span };
}
