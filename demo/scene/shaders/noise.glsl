// Smooth value noise, from 0 to 1.
float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0, 1, point - cell);

    vec4 corners = fract((cell.x + vec4(0, 1, 0, 1)) * 0.1379 + (cell.y + vec4(0, 0, 1, 1)) * 0.7193);
    corners = fract(corners * (corners * 131.7 + 17.3));

    vec2 rows = mix(corners.xz, corners.yw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}
