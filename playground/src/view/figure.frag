uniform vec3 haze;
uniform vec2 hazeDepths;  // Where it begins, and where it is thickest.

in vec3 tint;
in vec3 viewNormal;
in vec3 viewPosition;
in vec3 onBody;

void main() {
    vec3 normal = normalize(viewNormal);
    vec3 toEye = isOrthographic ? vec3(0, 0, 1) : normalize(-viewPosition);
    vec3 toLight = normalize(vec3(-0.4, 0.65, 0.65));
    float lit = dot(normal, toLight) * 0.5 + 0.5;
    float rim = pow(1.0 - abs(dot(normal, toEye)), 2.5);
    vec3 color = tint * (0.38 + 0.8 * lit * lit) + rim * 0.3 * (tint + 0.25);
    float opacity = 1.0;

#ifdef SCENERY
    color = mix(color, haze, 0.38);
#endif
#ifdef GLASS
    color = tint * (0.75 + 0.4 * lit);
    opacity = 0.5;
#endif
#ifdef GLOWS
    color = mix(tint, vec3(1), 0.65 * (1.0 - rim) * smoothstep(-0.6, 1.0, onBody.x));
#endif
#ifdef CHEVRON
    float along = onBody.x + abs(onBody.y);
    float inside = min(min(0.62 - along, along - 0.22), min(0.5 - abs(onBody.y), onBody.z));
    color = mix(color, haze, 0.8 * clamp(inside / fwidth(along) + 0.5, 0.0, 1.0));
#endif

    if (!isOrthographic) color = mix(color, haze, 0.6 * smoothstep(hazeDepths.x, hazeDepths.y, -viewPosition.z));
    gl_FragColor = vec4(color, opacity);
}
