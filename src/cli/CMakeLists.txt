sources_in(parts .)
sources_in(commands commands)

# The linker drops the parts that only the other commands use.
if(STROBO_RECORDER_ONLY)
  list(FILTER commands INCLUDE REGEX "/(ctl|doctor|hud|record)\\.c$")
endif()

target_sources(strobo PRIVATE ${parts} ${commands})
add_registry(strobo commands cli/command.h Command command ${commands})
