sources_in(sources . commands)
target_sources(strobo PRIVATE ${sources})
add_registry(strobo commands cli/command.h Command command)
