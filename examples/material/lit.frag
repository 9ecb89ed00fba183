// Lights the material. Paste cobbles.glsl above this.

uniform vec2 corner;
uniform float pixel;
layout(location = 0) out vec3 lit;
// For check.py, which compares these with the maps.
layout(location = 1) out vec3 color;
layout(location = 2) out vec3 normal;
layout(location = 3) out float roughness;

void main() {
    vec2 uv = corner + pixel * floor(gl_FragCoord.xy);
    // The channels come in the order of `--stage`.
    cobbles_Floats7 material = cobbles(vec4(uv, 0, 0), 0u);
    color = vec3(material.c0, material.c1, material.c2);
    normal = vec3(material.c3, material.c4, material.c5);
    roughness = material.c6;

    vec3 sun = normalize(vec3(-1, 0.8, 0.9));
    float shine = max(dot(normal, normalize(sun + vec3(0, 0, 1))), 0);
    float gloss = 0.25 * (1 - roughness) * pow(shine, 2 / pow(roughness, 4));
    vec3 light = vec3(0.14, 0.17, 0.24) + vec3(1.5, 1.35, 1.1) * max(dot(normal, sun), 0);
    lit = pow(pow(color, vec3(2.2)) * light + gloss, vec3(1 / 2.2));
}
