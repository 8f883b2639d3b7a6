// Adds the number of groups to the first word.
#version 450

layout(local_size_x = 1) in;
layout(binding = 0) buffer Numbers { uint total; };

void main() {
    atomicAdd(total, 1);
}
