// Blocks where `subject` is above 0, found by walking a ray from cell to cell. A field without z
// is a height, and makes columns.

const vec3 CELLS = vec3(ACROSS, UP, ACROSS);

// In cells, from the box's corner.
varying vec3 exit;

vec3 inCells(vec3 world) {
    return 0.5 * (world * CELLS.x + CELLS);
}

#ifdef VERTEX

void main() {
    exit = inCells(position);
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
}

#else

bool isInside(vec3 cell) {
    return all(greaterThanEqual(cell, vec3(0.0))) && all(lessThan(cell, CELLS));
}

bool isSolid(vec3 cell) {
    if (!isInside(cell)) return false;
    vec3 place = (cell + 0.5) / CELLS;
    if (usesZ) {
        ivec3 index = ivec3(place * samples);
        return texelFetch(subject, ivec2(index.x, index.y + int(samples.y) * index.z), 0).x > 0.0;
    }
    float height = texelFetch(subject, ivec2(vec2(place.x, 1.0 - place.z) * samples.xy), 0).x;
    return cell.y < max(1.0, 0.35 * CELLS.y + (height - datum) * lift * CELLS.x / span);
}

struct Hit {
    vec3 cell;
    vec3 normal;
    float distance;
};

// Amanatides and Woo's walk, from a cell that the ray is in. The distance is −1 for a miss.
Hit walk(vec3 from, vec3 direction, Hit hit) {
    vec3 onward = step(0.0, direction) * 2.0 - 1.0;
    vec3 stride = 1.0 / max(abs(direction), 1e-6);
    vec3 next = abs(hit.cell + 0.5 + 0.5 * onward - from) * stride;
    for (int count = 0; count < 2 * ACROSS + UP && isInside(hit.cell); count++) {
        if (isSolid(hit.cell)) return hit;
        vec3 axis = next.x <= min(next.y, next.z) ? vec3(1, 0, 0) : next.y <= next.z ? vec3(0, 1, 0) : vec3(0, 0, 1);
        hit = Hit(hit.cell + axis * onward, -axis * onward, dot(axis, next));
        next += axis * stride;
    }
    return Hit(hit.cell, hit.normal, -1.0);
}

Hit entering(vec3 from, vec3 direction) {
    vec3 near = min(-from / direction, (CELLS - from) / direction);
    float distance = max(near.x, max(near.y, near.z));
    vec3 cell = clamp(floor(from + distance * direction), vec3(0.0), CELLS - 1.0);
    return Hit(cell, -sign(direction) * step(distance, near), distance);
}

// Each corner of a face is darker by the blocks that touch it.
float openness(Hit hit, vec3 inside) {
    vec3 air = hit.cell + hit.normal, u = abs(hit.normal.yzx), v = abs(hit.normal.zxy);
    float open = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
        float a = float(isSolid(air + side.x * u)), b = float(isSolid(air + side.y * v));
        float between = max(float(isSolid(air + side.x * u + side.y * v)), a * b);
        vec2 weight = 0.5 + side * vec2(dot(inside, u), dot(inside, v));
        open += weight.x * weight.y * (1.0 - (a + b + between) / 4.0);
    }
    return open;
}

vec3 blockColor(Hit hit, vec3 inside) {
    float level = (hit.cell.y + 0.5) / CELLS.y;
    if (hasColormap) return linear(mapped(mix(range.x, range.y, level)));
    bool isTop = !isSolid(hit.cell + vec3(0, 1, 0));
    if (isTop && inside.y > 0.28) return mix(vec3(0.03, 0.17, 0.09), vec3(0.15, 0.34, 0.04), level);
    return mix(vec3(0.1, 0.1, 0.17), vec3(0.46, 0.23, 0.11), level);
}

void main() {
    vec3 eye = inCells(cameraPosition);
    vec3 direction = normalize(exit - eye);
    float pixel = length(fwidth(direction));
    Hit hit = walk(eye, direction, entering(eye, direction));
    if (hit.distance < 0.0) discard;
    if (isPicking) {
        gl_FragColor = vec4((hit.cell + 0.5) / CELLS, 1.0);
        return;
    }

    vec3 point = eye + hit.distance * direction;
    vec3 inside = point - hit.cell - 0.5;
    vec3 toSun = normalize(vec3(-0.3, 0.8, 0.6));
    float sun = max(dot(hit.normal, toSun), 0.0);
    if (sun > 0.0 && walk(point, toSun, Hit(hit.cell + hit.normal, hit.normal, 0.0)).distance >= 0.0) sun = 0.0;

    vec3 toEdge = 0.5 - abs(inside) + abs(hit.normal);
    float seam = smoothstep(0.0, 0.03 + pixel * hit.distance, min(toEdge.x, min(toEdge.y, toEdge.z)));
    float open = openness(hit, inside);
    vec3 light = 0.7 * sun * SUNLIGHT * open + (skylight(hit.normal) + 0.16) * open * open;
    gl_FragColor = vec4(developed(blockColor(hit, inside) * light * (0.8 + 0.2 * seam)), 1.0);
}

#endif
