// What every shader may read, as world.h and passes.c lay it out, and how it is seen.
const float PI = 3.14159265;
const int ORB_COUNT = 28;

struct Orb {
    vec3 centre;
    float radius;
    vec3 colour;
    float brightness;
};

layout(binding = 0) uniform Moment {
    vec3 eye;
    float time;
    Orb orbs[ORB_COUNT];
    float aspect;
};

layout(push_constant) uniform Step {
    vec2 direction;
    int turns;
    bool mirrored;
};

// The camera looks level along Z; a shifted lens puts the horizon above the middle.
const float FOCAL_LENGTH = 2.3;
const float HORIZON = -0.08;
const float NEAR = 1;

// The steepest ray that the sky image holds.
const float SKY_SLOPE = (1 - HORIZON) / FOCAL_LENGTH;

const vec3 TO_SUN = normalize(vec3(0.56, 0.075, 1));
const vec3 SUNLIGHT = vec3(1, 0.42, 0.16);

// For the reflection, the world is turned upside down about the sea.
vec4 project(vec3 point) {
    vec3 seen = vec3(point.x, mirrored ? -point.y : point.y, point.z) - eye;
    return vec4(FOCAL_LENGTH * seen.x / aspect, HORIZON * seen.z - FOCAL_LENGTH * seen.y,
                seen.z - NEAR, seen.z);
}

vec3 ray_through(vec2 screen) {
    vec2 centred = screen * 2 - 1;
    return vec3(centred.x * aspect, HORIZON - centred.y, FOCAL_LENGTH) / FOCAL_LENGTH;
}

// To the shadow map's coordinates and depth, each from 0 to 1.
vec3 project_from_sun(vec3 point) {
    const vec3 across = normalize(cross(vec3(0, 1, 0), TO_SUN));
    const vec3 up = cross(TO_SUN, across);
    return vec3(dot(point, across) / 20 + 0.6, dot(point, up) / 7 + 0.12,
                0.5 - dot(point, TO_SUN) / 24);
}
