# The man page and the shells' completions, which `strobo` itself prints.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Installs, at share/PATH, what `strobo` prints when given the other arguments.
function(add_printed_file path)
  set(file ${PROJECT_BINARY_DIR}/share/${path})
  cmake_path(GET path PARENT_PATH folder)
  add_custom_command(
    OUTPUT ${file}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share/${folder}
    COMMAND strobo ${ARGN} > ${file}
    DEPENDS strobo
    VERBATIM)
  target_sources(strobo-manual PRIVATE ${file})
  install(FILES ${file} DESTINATION share/${folder})
endfunction()

add_custom_target(strobo-manual ALL)
add_printed_file(man/man1/strobo.1 manual)
add_printed_file(bash-completion/completions/strobo complete bash)
add_printed_file(zsh/site-functions/_strobo complete zsh)
add_printed_file(fish/vendor_completions.d/strobo.fish complete fish)
