// Six frames from SDL's own renderer, which finds GL through dlsym() and GetProcAddress.
// Prints a checksum of each frame, and the GL error after it.
#include <SDL.h>

enum {
    SIDE = 64
};

int main(void) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(SIDE, SIDE, 0, &window, &renderer)) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    unsigned (*get_error)(void) = SDL_GL_GetProcAddress("glGetError");

    for (int frame = 0; frame < 6; frame++) {
        SDL_SetRenderDrawColor(renderer, 0, 0, 80, 255);
        SDL_RenderClear(renderer);
        SDL_SetRenderDrawColor(renderer, 40 * frame, 200, 0, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){frame, frame, 20, 30});

        Uint32 pixels[SIDE * SIDE] = {0};
        Uint32 sum = 0;
        SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ABGR8888, pixels, SIDE * 4);
        for (int index = 0; index < SIDE * SIDE; index++) {
            sum = sum * 31 + pixels[index];
        }
        SDL_RenderPresent(renderer);
        printf("%08x %#x\n", sum, get_error());
    }

    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
