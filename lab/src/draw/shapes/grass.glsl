// A round meadow at sunset, whose blades bend by `subject` at their roots. With BACKDROP defined,
// the sky and the ground behind it.

const vec3 SUNSET = normalize(vec3(-0.36, 0.02, -0.93));
const vec3 SOIL = vec3(0.004, 0.012, 0.005);

varying vec3 world;

vec3 haze(vec3 direction) {
    float toSun = max(dot(direction, SUNSET), 0.0);
    return vec3(0.5, 0.3, 0.2) + vec3(1.3, 0.55, 0.05) * pow(toSun, 12.0);
}

// The meadow's rim is lost in mist.
vec3 misted(vec3 light, vec3 point) {
    vec3 ray = point - cameraPosition;
    float mist = smoothstep(0.55, 2.1, length(ray));
    return mix(light, haze(normalize(ray)), mist * mist);
}

#ifdef BACKDROP
#ifdef VERTEX

void main() {
    vec2 slant = position.xy / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
    world = vec3(slant, -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position, 1.0);
}

#else

void main() {
    vec3 direction = normalize(world);
    vec3 light = mix(haze(direction), vec3(0.07, 0.14, 0.32), smoothstep(-0.12, 0.26, direction.y));
    light += vec3(6.0, 4.0, 1.6) * pow(max(dot(direction, SUNSET), 0.0), 2500.0);
    if (direction.y < -0.06) {
        vec3 point = cameraPosition - direction * cameraPosition.y / direction.y;
        vec3 turf = mix(SOIL, vec3(0.1, 0.16, 0.03), smoothstep(0.85, 1.1, length(point)));
        light = mix(light, misted(turf, point), fading(-0.12, -0.06, direction.y));
    }
    gl_FragColor = vec4(developed(light), 1.0);
}

#endif
#else

varying vec3 glow;

#ifdef VERTEX

// Four numbers from 0 to 1: the blade's distance and bearing from the middle, its height, its turn.
attribute vec4 lot;

vec2 bearing(float share) {
    return vec2(cos(radians(360.0) * share), sin(radians(360.0) * share));
}

void main() {
    vec2 root = sqrt(lot.x) * bearing(lot.y);
    float sway = clamp(lift * blended(subject, 0.5 + 0.5 * root).x, -1.5, 1.5);
    float up = position.y;
    float height = (0.06 + 0.06 * lot.z * lot.z) * fading(0.75, 1.05, lot.x);

    // The root stays, and the tip moves most. A bent blade stands lower, so that it does not stretch.
    vec2 bend = (vec2(0.25 + 1.3 * sway, 0.0) + 0.22 * bearing(7.0 * lot.w)) * up * sqrt(up);
    vec2 place = root + 0.0028 * (1.0 - 0.55 * up * up) * position.x * bearing(lot.w);
    vec3 blade = height * vec3(bend.x, up, -bend.y) / sqrt(1.0 + 0.6 * dot(bend, bend));
    world = vec3(place.x, 0.0, -place.y) + blade;

    vec3 leaf = mix(vec3(0.05, 0.19, 0.025), vec3(0.22, 0.33, 0.04), fract(13.0 * lot.w));
    float against = pow(max(dot(normalize(world - cameraPosition), SUNSET), 0.0), 5.0);
    float lit = up * up * (0.45 + 0.55 * lot.z);
    glow = SOIL + leaf * lit * (vec3(0.7, 0.95, 0.8) + against * vec3(2.6, 1.7, 0.5));
    // Blades that a gust lays over show their pale backs, which is how one sees wind.
    glow += vec3(0.5, 0.55, 0.25) * lit * smoothstep(0.0, 0.7, sway);
    if (isPicking) glow = vec3(0.5 + 0.5 * root, 0.0);
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}

#else

void main() {
    gl_FragColor = vec4(isPicking ? glow : developed(misted(glow, world)), 1.0);
}

#endif
#endif
