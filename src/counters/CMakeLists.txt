find_package(Threads REQUIRED)

add_folder_library(counters strobo_trace Threads::Threads ${CMAKE_DL_LIBS} m)

# CUPTI is looked for just as the probe does it, and busy time is counted just as the model does.
target_sources(strobo_counters PRIVATE ../probe/cuda/cupti.c ../model/spans.c)
