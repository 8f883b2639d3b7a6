// A compute step that makes each pixel of one image from samples of another.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 3) uniform sampler2D source;
layout(binding = 5, rgba16f) uniform writeonly image2D target;

vec3 filtered(vec2 screen, vec2 pixel_size);

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(target);
    if (all(lessThan(pixel, size))) {
        imageStore(target, pixel, vec4(filtered((pixel + 0.5) / size, 1.0 / size), 1));
    }
}
