// What the shaders of every shape begin with. `uniforms.ts` says what each uniform is.

uniform sampler2D picture, lattice, subject, surface, paint, colormap;
uniform vec3 samples, tiles;
uniform vec2 range, viewport;
uniform float lift, datum, summit, span, pixelScale;
uniform int channels;
uniform bool isMapped, hasColormap, hasLattice, hasPaint, hasSea, usesZ, isPicking;

// Towards the sun: low in the west, so that shadows are long.
const vec3 SUN = normalize(vec3(-0.78, 0.5, 0.3));
const vec3 SUNLIGHT = vec3(2.5, 2.1, 1.6);

// smoothstep from 1 down to 0. GLSL leaves reversed edges undefined.
float fading(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

// Between the samples of a 32-bit layer, which some GPUs cannot blend by themselves.
vec4 blended(sampler2D layer, vec2 uv) {
#ifdef BLENDS_FLOATS
    return textureLod(layer, uv, 0.0);
#else
    vec2 texel = 1.0 / samples.xy, place = uv * samples.xy - 0.5;
    vec2 low = (floor(place) + 0.5) * texel, high = low + texel, part = fract(place);
    vec4 below = mix(textureLod(layer, low, 0.0), textureLod(layer, vec2(high.x, low.y), 0.0), part.x);
    vec4 above = mix(textureLod(layer, vec2(low.x, high.y), 0.0), textureLod(layer, high, 0.0), part.x);
    return mix(below, above, part.y);
#endif
}

float share(float value) {
    return (value - range.x) / (range.y - range.x);
}

vec3 mapped(float value) {
    int last = textureSize(colormap, 0).x - 1;
    float place = clamp(share(value), 0.0, 1.0) * float(last);
    int stop = min(int(place), last - 1);
    vec3 from = texelFetch(colormap, ivec2(stop, 0), 0).rgb;
    return mix(from, texelFetch(colormap, ivec2(stop + 1, 0), 0).rgb, place - float(stop));
}

vec3 linear(vec3 srgb) {
    return pow(clamp(srgb, 0.0, 1.0), vec3(2.2));
}

// The recipe's own colour, or else the colour map's, or else clay.
vec3 albedo(vec2 uv, float height) {
    if (hasPaint) return linear(textureLod(paint, uv, 0.0).rgb);
    return hasColormap ? linear(mapped(height)) : vec3(0.42, 0.39, 0.36);
}

vec3 skylight(vec3 normal) {
    return mix(vec3(0.07, 0.06, 0.06), vec3(0.3, 0.42, 0.68), 0.5 + 0.5 * normal.y);
}

// Rolls highlights off as film does, and encodes sRGB.
vec3 developed(vec3 light) {
    return pow(1.0 - exp(-1.25 * max(light, 0.0)), vec3(1.0 / 2.2));
}
