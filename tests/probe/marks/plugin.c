// Built twice, with one layout of code and two sizes of stack frame.
__attribute__((noinline)) static void PLUGIN_NAME(void (*call)(const char *), const char *name) {
    volatile char frame[FRAME_SIZE];
    frame[0] = 0;
    call(name);
    frame[1] = frame[0];
}

__attribute__((visibility("default"))) void (*const plugin)(void (*)(const char *),
                                                            const char *) = PLUGIN_NAME;
