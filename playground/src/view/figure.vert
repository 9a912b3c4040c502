// Places one instance from a row of the library's figures. The rows arrive as integers, since they
// hold both kinds of word. Everything here is in the world's own axes.

in uvec2 identity;
in uvec3 centerBits;
in uvec3 forwardBits;
in uvec3 rotationBits;
in uvec3 sizeBits;
in uint colorBits;
in uvec2 earlierIdentity;
in uvec3 earlierCenterBits;

uniform vec3 up;
uniform float blend;          // From the last tick's place toward this one's.
uniform float seconds;
uniform float pixelsPerUnit;  // At a distance of 1, or at any without perspective.
uniform float swims;
uniform int spotlit;  // The slot that stands out, or -1.

out vec3 tint;
out vec3 viewNormal;
out vec3 viewPosition;
out vec3 onBody;  // Ahead, aside and up, from -1 to 1.

mat3 turned(vec3 angles) {
    vec3 c = cos(angles);
    vec3 s = sin(angles);
    mat3 pitch = mat3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
    mat3 yaw = mat3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y);
    mat3 roll = mat3(c.z, s.z, 0, -s.z, c.z, 0, 0, 0, 1);
    return yaw * pitch * roll;
}

// Takes x to `forward`, and y as near to `up` as can be.
mat3 facing(vec3 forward) {
    vec3 side = cross(forward, up);
    side = dot(side, side) < 1e-6 ? vec3(0, 0, 1) : normalize(side);
    return mat3(forward, cross(side, forward), side);
}

void main() {
    vec3 center = uintBitsToFloat(centerBits);
    vec3 size = uintBitsToFloat(sizeBits);
    vec3 earlier = uintBitsToFloat(earlierCenterBits);
    bool hasJumped = distance(earlier, center) > 4.0 * length(size);
    if (identity == earlierIdentity && !hasJumped) center = mix(earlier, center, blend);

    float depth = isOrthographic ? 1.0 : -(modelViewMatrix * vec4(center, 1)).z;
    float leastSize = LEAST_PIXELS * depth / pixelsPerUnit;
    mat3 heading = facing(uintBitsToFloat(forwardBits));
    vec3 local = position;

#ifdef POINTS_AHEAD
    mat3 frame = heading;
    size = vec3(max(size.x, leastSize));
    float tail = max(0.3 - local.x, 0.0);
    local.z += swims * 0.22 * tail * tail * sin(seconds * 13.0 + float(identity.x) + local.x * 3.0);
#else
    mat3 frame = turned(uintBitsToFloat(rotationBits));
    size = max(size, leastSize);
#endif

#ifdef CAPSULE
    local = local * size.x + vec3(0, sign(local.y) * max(size.y - size.x, 0.0) * 0.5, 0);
#else
    local *= size;
#endif

    vec3 offset = frame * local;
    vec4 inView = modelViewMatrix * vec4(center + offset, 1);
    onBody = (offset * heading).xzy * 2.0 / max(size.x, 1e-9);
    viewNormal = normalMatrix * frame * normal;
    viewPosition = inView.xyz;
    tint = vec3((uvec3(colorBits) >> uvec3(0, 8, 16)) & 255u) / 255.0;
#ifdef DART
    // A little variety makes a school readable as many bodies.
    tint = mix(tint, vec3(0.7, 1, 1), swims * 0.6 * fract(float(identity.x) * 0.618));
#endif
    if (spotlit >= 0) tint = int(identity.x) == spotlit ? mix(tint, vec3(1), 0.6) : tint * 0.62;
    gl_Position = projectionMatrix * inView;
}
