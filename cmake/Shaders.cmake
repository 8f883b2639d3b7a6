find_program(GLSLANG glslangValidator REQUIRED)

# Compiles GLSL files for a target. `blur.frag` becomes the header `blur.frag.h`, which defines the
# array `blur_frag`. The SPIR-V carries its source, so that profiles can point at lines.
function(add_shaders target)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/generated/${target})
  foreach(source ${ARGN})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME name)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${name} array)

    set(environment vulkan1.0)
    if(name MATCHES "\\.(mesh|task|rgen|rmiss|rchit|rahit|rint|rcall)$|^query\\.")
      set(environment vulkan1.2)
    endif()

    file(GLOB included ${folder}/*.glsl)
    add_custom_command(
      OUTPUT ${directory}/${name}.h
      COMMAND ${CMAKE_COMMAND} -E make_directory ${directory}
      COMMAND ${GLSLANG} --quiet -g --target-env ${environment} --vn ${array} -o ${directory}/${name}.h ${name}
      WORKING_DIRECTORY ${folder}
      DEPENDS ${source} ${included}
      VERBATIM)
    target_sources(${target} PRIVATE ${directory}/${name}.h)
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${directory})
endfunction()
