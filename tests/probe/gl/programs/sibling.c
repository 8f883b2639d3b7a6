// What opener.c looks for.
int answer(void) {
    return 42;
}
