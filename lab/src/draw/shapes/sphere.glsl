// A sphere of radius span / 4, pushed along its normals. `surface` holds the height and its
// gradient, by longitude and latitude.

varying vec3 outward;

vec2 uvOf(vec3 direction) {
    vec2 angle = vec2(atan(direction.x, direction.z + 1e-9), asin(clamp(direction.y, -1.0, 1.0)));
    return 0.5 + angle / radians(vec2(360.0, 180.0));
}

float radiusAt(float height) {
    return max(1.0 + ((hasSea ? max(height, 0.0) : height) - datum) * lift * 4.0 / span, 0.05);
}

#ifdef VERTEX

void main() {
    outward = position;
    float radius = radiusAt(blended(surface, uvOf(position)).x);
    gl_Position = projectionMatrix * viewMatrix * vec4(radius * position, 1.0);
}

#else

void main() {
    vec3 up = normalize(outward);
    if (isPicking) {
        gl_FragColor = vec4(up, 1.0);
        return;
    }
    vec4 here = blended(surface, uvOf(up));
    float radius = radiusAt(here.x);
    bool isWater = hasSea && here.x < 0.0;
    // Only the gradient's part along the sphere tilts the surface.
    vec3 slope = isWater ? vec3(0.0) : here.yzw - dot(here.yzw, up) * up;
    vec3 normal = normalize(up - lift * slope / radius);

    // The lights turn with the camera, so that every side can be seen by day.
    vec3 sun = normalize(vec3(-0.62, 0.52, 0.58)) * mat3(viewMatrix);
    vec3 toEye = normalize(cameraPosition - radius * up);
    float day = max(dot(normal, sun), 0.0) * smoothstep(-0.35, 0.05, dot(up, sun));
    float rim = pow(clamp(1.0 - dot(hasSea ? up : normal, toEye), 0.0, 1.0), 3.0);
    float gloss = pow(max(dot(normal, normalize(sun + toEye)), 0.0), 110.0);

    vec3 sky = skylight(mat3(viewMatrix) * normal) * (hasSea ? 0.2 : 0.75);
    vec3 light = albedo(uvOf(up), here.x) * (0.8 * day * SUNLIGHT + sky);
    light += (hasSea && !isWater ? 0.0 : 0.3) * gloss * day * SUNLIGHT;
    // A planet has air where the sun shines; a blob has a back light.
    float halo = hasSea ? 1.6 * smoothstep(-0.4, 0.6, dot(up, sun)) : 0.6;
    gl_FragColor = vec4(developed(light + halo * rim * vec3(0.16, 0.36, 0.9)), 1.0);
}

#endif
