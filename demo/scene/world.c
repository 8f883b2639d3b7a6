#include "scene/world.h"

#include <math.h>

#define PI 3.14159265F
#define COLUMN_SPACING 0.62F
#define ORB_RADIUS 0.13F
#define FRAMES_PER_SECOND 60

enum {
    ROWS = 13,
    COLUMNS_PER_ROW = 30,
    ORBS_PER_BOUNCE = 9
};

// From 0 to 1, and always the same for one seed.
static float scatter(uint32_t seed) {
    seed = (seed + 1) * 2654435761U;
    seed = (seed ^ seed >> 15) * 2246822519U;
    return (float)(seed >> 16) / 65535;
}

// A cliff on the left, which runs out into the sea on the right. Below 0 there is no column.
static float ground_height(float x, float z) {
    float cliff = 4.6F * expf(-(x + 7.5F) * (x + 7.5F) / 11 - (z - 2.2F) * (z - 2.2F) / 7);
    float causeway = (1.0F - 0.075F * x) * expf(-z * z / 5.5F - x * x * x * x / 3500);
    return cliff + causeway - 0.34F;
}

uint32_t world_build(Column *columns) {
    _Static_assert(ROWS * COLUMNS_PER_ROW <= MAX_COLUMNS, "every place may hold a column");
    uint32_t count = 0;

    for (uint32_t place = 0; place < ROWS * COLUMNS_PER_ROW; place++) {
        uint32_t row = place / COLUMNS_PER_ROW;
        float across = (float)(place % COLUMNS_PER_ROW) + (row % 2 ? 0.5F : 0);
        float x = across * COLUMN_SPACING - 10.5F;
        float z = (float)row * COLUMN_SPACING * sinf(PI / 3) - 2.7F;

        float ground = ground_height(x, z);
        float height = ground + (scatter(place) - 0.5F) * (0.45F + 0.2F * ground);
        if (height > 0.04F) {
            columns[count++] = (Column){.top = {x, height, z}, .shade = scatter(~place)};
        }
    }
    return count;
}

// From amber through magenta to blue, as `along` goes from 0 to 1.
static Vector orb_colour(float along) {
    float late = along * along;
    float middle = sinf(PI * along);
    return (Vector){1 - 0.95F * late, 0.1F + 0.42F * (1 - middle), 0.08F + 0.92F * along};
}

static Orb place_orb(int flash, float time) {
    float along = (float)flash / (ORB_COUNT - 1);
    float bounces = (float)flash / ORBS_PER_BOUNCE;
    float flight = bounces - floorf(bounces);
    float rise = 4 * flight * (1 - flight) * 3.1F * powf(0.68F, floorf(bounces));

    float x = -4.2F + 13.4F * along - 3.4F * along * along;
    float z = -0.4F;
    float floor = 2.1F - 3.3F * along + 1.75F * along * along;
    float pulse = powf(0.5F + 0.5F * cosf(2 * PI * (along - time / 2)), 4);

    return (Orb){
        .centre = {x, floor + rise, z},
        .radius = ORB_RADIUS * (1 + 0.25F * pulse),
        .colour = orb_colour(along),
        .brightness = 4.5F + 5 * pulse,
    };
}

void world_pose(Moment *moment, int64_t frame, VkExtent2D size) {
    float time = (float)frame / FRAMES_PER_SECOND;
    moment->eye = (Vector){0.6F * sinf(time / 2) - 0.6F, 2.9F, -11};
    moment->time = time;
    moment->aspect = (float)size.width / (float)size.height;

    for (int flash = 0; flash < ORB_COUNT; flash++) {
        moment->orbs[flash] = place_orb(flash, time);
    }
}
