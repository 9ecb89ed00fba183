// Follows the exported shader, and writes the field's channels at each texel's place.

// A grid's coordinates, a row for each axis. They are the CPU's, where arithmetic here would round
// in another way. Slices along z lie above one another in the layer.
uniform highp sampler2D places;
uniform vec3 size;
// A sphere's centre and radius. The radius is 0 for a grid.
uniform vec3 origin;
uniform float radius;
uniform float time;
uniform uint seed;

out vec4 channels;

vec4 padded(float value) { return vec4(value, 0.0, 0.0, 0.0); }
vec4 padded(vec2 value) { return vec4(value, 0.0, 0.0); }
vec4 padded(vec3 value) { return vec4(value, 0.0); }
vec4 padded(vec4 value) { return value; }

float along(int axis, int index) {
    return texelFetch(places, ivec2(index, axis), 0).x;
}

vec3 point() {
    if (radius == 0.0) {
        ivec2 texel = ivec2(gl_FragCoord.xy);
        int rows = int(size.y);
        return vec3(along(0, texel.x), along(1, texel.y % rows), along(2, texel.y / rows));
    }
    vec2 angle = (gl_FragCoord.xy / size.xy - 0.5) * radians(vec2(360.0, 180.0));
    return origin + radius * vec3(cos(angle.y) * sin(angle.x), sin(angle.y), cos(angle.y) * cos(angle.x));
}

void main() {
    vec4 place = vec4(point(), time);
    channels = padded(FIELD);
}
