// Lights the material. Paste wall.glsl above this.

uniform vec2 corner;
uniform float pixel;
layout(location = 0) out vec3 lit;
// For check.py, which compares these with the maps.
layout(location = 1) out vec3 color;
layout(location = 2) out vec3 normal;
layout(location = 3) out float height;
layout(location = 4) out vec3 orm;

void main() {
    vec2 uv = corner + pixel * floor(gl_FragCoord.xy);
    // The channels come in the order of `--stage`.
    wall_Floats10 material = wall(vec4(uv, 0, 0), 0u);
    color = vec3(material.c0, material.c1, material.c2);
    normal = vec3(material.c3, material.c4, material.c5);
    height = material.c6;
    orm = vec3(material.c7, material.c8, material.c9);

    vec3 sun = normalize(vec3(-1, 0.8, 0.9));
    float shine = max(dot(normal, normalize(sun + vec3(0, 0, 1))), 0);
    float gloss = 0.25 * (1 - orm.g) * pow(shine, 2 / pow(orm.g, 4));
    vec3 light = vec3(0.2, 0.23, 0.3) + vec3(1.5, 1.35, 1.1) * max(dot(normal, sun), 0);
    lit = pow(pow(color, vec3(2.2)) * light * orm.r + gloss, vec3(1 / 2.2));
}
