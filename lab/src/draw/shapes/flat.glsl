// The picture, a sample to a pixel, with the lattice and the corners of tiles on top.

varying vec2 place;

#ifdef VERTEX

void main() {
    place = uv;
    gl_Position = vec4(position, 1.0);
}

#else

const vec3 INK = vec3(1.0, 0.77, 0.42);

vec3 tone(vec4 value) {
    if (any(isnan(value))) return vec3(0.0);
    if (isMapped) return mapped(value.x) * (channels == 2 ? value.y : 1.0);
    vec3 shares = vec3(share(value.x), share(value.y), share(value.z));
    return channels == 1 ? shares.xxx : channels == 2 ? vec3(shares.xy, 0.5) : shares;
}

// How many CSS pixels away the nearest whole number lies, along each axis.
vec2 toWhole(vec2 value, vec2 aPixel) {
    return abs(value - round(value)) / max(aPixel, 1e-20) / pixelScale;
}

// How far apart two samples of the lattice are. Its fractions are finer, and its remainders reach further.
vec2 apart(vec4 from, vec4 to) {
    vec4 wrap = vec4(1.0, 1.0, 1024.0, 1024.0);
    vec4 run = to - from - wrap * round((to - from) / wrap);
    return mix(run.zw, run.xy, lessThan(abs(run.zw), vec2(0.25)));
}

// Ink with a dark rim, which shows on any colour.
vec3 marked(vec3 color, float distance, float radius, float strength) {
    color *= 1.0 - 0.45 * strength * fading(radius + 0.4, radius + 1.6, distance);
    return mix(color, INK, strength * fading(radius - 0.4, radius + 0.6, distance));
}

void main() {
    vec3 color = clamp(tone(texture(picture, place)), 0.0, 1.0);
    if (hasLattice) {
        // The slope comes from neighbouring texels, since a worker's may be larger than pixels.
        vec2 texels = vec2(textureSize(lattice, 0));
        vec2 inner = min(place, 1.0 - 1.5 / texels);
        vec4 here = texture(lattice, inner);
        vec2 alongX = apart(here, texture(lattice, inner + vec2(1.0, 0.0) / texels));
        vec2 alongY = apart(here, texture(lattice, inner + vec2(0.0, 1.0) / texels));
        vec2 aPixel = sqrt(alongX * alongX + alongY * alongY) * texels.x / viewport.x;
        vec2 away = toWhole(texture(lattice, place).xy, aPixel);
        // A coordinate that stands still draws no line, even if it is whole.
        away = mix(away, vec2(1e6), equal(aPixel, vec2(0.0)));
        // Cells of a few pixels would be all ink.
        float cell = 1.0 / max(max(aPixel.x, aPixel.y) * pixelScale, 1e-9);
        color = marked(color, min(away.x, away.y), 0.2, 0.55 * smoothstep(0.0, 45.0, cell));
        color = marked(color, length(away), min(cell / 16.0, 2.2), smoothstep(4.0, 16.0, cell));
    }
    if (tiles.z > 0.0) {
        // Only the corners, since a line would hide the very seam that one looks for.
        vec2 away = toWhole(tiles.xy + (place * viewport - 0.5) * tiles.z, tiles.zz);
        float cross = max(min(away.x, away.y), max(away.x, away.y) - 8.0);
        color = marked(color, cross, 0.7, fading(0.02, 0.05, tiles.z * pixelScale));
    }
    gl_FragColor = vec4(color, 1.0);
}

#endif
