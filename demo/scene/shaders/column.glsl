// The shape of a column: a hexagonal prism, of which only the top and three sides are drawn.
const int MAX_COLUMNS = 512;
const float COLUMN_RADIUS = 0.345;

struct Column {
    vec3 top;
    float shade;
};

layout(binding = 1) uniform Columns {
    Column columns[MAX_COLUMNS];
};

// Where a corner is on the unit hexagon, numbered so that corners 0 to 3 face the viewer.
vec2 corner_facing(int corner, vec2 to_viewer) {
    float nearest_side = round(atan(to_viewer.y, to_viewer.x) / (PI / 3));
    float angle = (nearest_side + corner % 6 - 1.5) * PI / 3;
    return vec2(cos(angle), sin(angle));
}

vec3 corner_point(Column column, int corner, vec2 offset) {
    vec2 ground = column.top.xz + COLUMN_RADIUS * offset;
    return vec3(ground.x, corner < 6 ? column.top.y : 0, ground.y);
}
