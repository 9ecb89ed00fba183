// A block of land, and with WATER defined the sea on it. `surface` holds a height and its slopes.

const float FLOOR = -0.17;

varying vec3 world;
// Above 0 on the block's walls.
varying float wall;

vec2 uvOf(vec3 point) {
    return 0.5 + 0.5 * vec2(point.x, -point.z);
}

float raised(float height) {
    return max((height - datum) * lift * 2.0 / span, FLOOR + 0.01);
}

// Over land that is all flooded, the sea stays in view.
float seaLevel() {
    return min(raised(0.0), max(summit + 0.02, 0.3));
}

float landAt(vec3 point) {
    return raised(blended(surface, uvOf(point)).x);
}

#ifdef VERTEX

void main() {
    wall = float(max(abs(position.x), abs(position.y)) > 1.0001);
    world = clamp(vec3(position.x, 0.0, -position.y), -1.0, 1.0);
#ifdef WATER
    // Just inside the land's walls, so that those hide it.
    world *= 0.999;
    world.y = hasSea && wall == 0.0 ? seaLevel() : FLOOR;
#else
    world.y = wall == 0.0 ? landAt(world) : FLOOR;
#endif
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}

#else

// Walks towards the sun. The closer the land comes to the ray, the deeper the penumbra.
float sunshine(vec3 from) {
    float light = 1.0;
    for (float along = 0.006; along < 1.0 && light > 0.0; along *= 1.25) {
        vec3 point = from + along * SUN;
        if (max(abs(point.x), abs(point.z)) > 1.0) break;
        light = min(light, 0.5 + 5.0 * (point.y + 0.001 - landAt(point)) / along);
    }
    return smoothstep(0.0, 1.0, light);
}

// How much of the sky the land around leaves open.
float openness(vec3 from) {
    float hidden = 0.0;
    for (float turn = 0.0; turn < 8.0; turn++) {
        float reach = 0.012 + 0.012 * turn;
        // The golden angle spreads any number of turns evenly.
        vec3 point = from + reach * vec3(cos(2.39996 * turn), 0.0, sin(2.39996 * turn));
        hidden += clamp((landAt(point) - from.y) / reach, 0.0, 1.0);
    }
    return 1.0 - min(hidden / 4.0, 0.8);
}

vec3 wallNormal() {
    return abs(world.x) > abs(world.z) ? vec3(sign(world.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(world.z));
}

#ifdef WATER

void main() {
    if (!hasSea) discard;
    if (wall > 0.0) {
        float depth = seaLevel() - world.y;
        vec3 glow = mix(vec3(0.04, 0.33, 0.45), vec3(0.004, 0.04, 0.14), smoothstep(0.0, 0.12, depth));
        gl_FragColor = vec4(developed(glow * (0.8 + 0.4 * dot(wallNormal(), SUN))), 0.85);
        return;
    }
    vec3 mirrored = reflect(normalize(world - cameraPosition), vec3(0.0, 1.0, 0.0));
    float depth = world.y - landAt(world);
    float fresnel = 0.03 + 0.97 * pow(max(1.0 - abs(mirrored.y), 0.0), 5.0);
    float sun = sunshine(world);
    float glint = sun * pow(max(dot(mirrored, SUN), 0.0), 60.0);
    vec3 body = vec3(0.004, 0.085, 0.19) * (0.55 + 0.6 * sun);
    vec3 light = body + fresnel * vec3(0.5, 0.7, 1.0) + 0.5 * glint * SUNLIGHT;
    float cover = 0.82 * (1.0 - exp(-45.0 * depth)) + (fresnel + 0.5 * glint) * smoothstep(0.0, 0.002, depth);
    gl_FragColor = vec4(developed(light), clamp(cover, 0.0, 1.0));
}

#else

// Strata that follow the surface, and level out with depth.
vec3 rock() {
    float depth = landAt(world) - world.y;
    float level = 150.0 * (world.y - 0.6 * landAt(world));
    float strata = 0.85 + 0.15 * sin(level) * sin(0.37 * level);
    vec3 color = mix(vec3(0.2, 0.13, 0.085), vec3(0.07, 0.06, 0.065), smoothstep(0.0, 0.16, depth));
    return strata * color * (0.55 + 0.35 * dot(wallNormal(), SUN) + 0.2 * wallNormal().z);
}

void main() {
    if (isPicking) {
        gl_FragColor = vec4(uvOf(world), 0.0, float(wall == 0.0));
        return;
    }
    if (wall > 0.0) {
        gl_FragColor = vec4(developed(rock()), 1.0);
        return;
    }
    vec3 here = blended(surface, uvOf(world)).xyz;
    vec3 normal = normalize(vec3(-lift * here.y, 1.0, lift * here.z));
    vec3 point = vec3(world.x, raised(here.x), world.z);
    float sun = max(dot(normal, SUN), 0.0);
    if (sun > 0.0) sun *= sunshine(point);
    vec3 light = sun * SUNLIGHT + skylight(normal) * openness(point);
    gl_FragColor = vec4(developed(albedo(uvOf(world), here.x) * light), 1.0);
}

#endif
#endif
