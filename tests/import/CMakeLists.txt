add_library(hurried-clock SHARED hurried_clock.c)
