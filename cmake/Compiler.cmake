# How every target is compiled, and where it goes.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")
set(CMAKE_C_FLAGS_RELEASE -O2)

# The build tree has the layout of an installation, so that `strobo` finds its probe in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/strobo)

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64 STROBO_VERSION="${PROJECT_VERSION}"
  STROBO_RECORDER_ONLY=$<BOOL:${STROBO_RECORDER_ONLY}>)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Werror -ffunction-sections -fdata-sections)
add_link_options(-Wl,--gc-sections -Wl,--as-needed)

if(STROBO_SANITIZE)
  add_compile_options(-O1 -fsanitize=${STROBO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${STROBO_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Only Vulkan's own folders are taken from the prefix, which may hold other libraries' headers too.
add_library(vulkan_headers INTERFACE)
set(STROBO_VULKAN_REGISTRY ${STROBO_VULKAN_PREFIX}/share/vulkan/registry/vk.xml)
set(vulkan_include ${PROJECT_BINARY_DIR}/vulkan-headers)
file(MAKE_DIRECTORY ${vulkan_include})
foreach(folder vulkan vk_video)
  file(CREATE_LINK ${STROBO_VULKAN_PREFIX}/include/${folder} ${vulkan_include}/${folder} SYMBOLIC)
endforeach()
target_include_directories(vulkan_headers SYSTEM INTERFACE ${vulkan_include})

# Sets `variable` to the C files directly in the given folders.
function(sources_in variable)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Adds every subfolder that has a CMakeLists.txt, but those named after EXCEPT.
function(add_subfolders)
  cmake_parse_arguments(PARSE_ARGV 0 folders "" "" EXCEPT)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST folders_EXCEPT)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()

# Makes the static library `strobo_NAME` of this folder and those inside it, linked to the folders
# and packages that it may use.
function(add_folder_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(strobo_${name} STATIC ${sources})
  target_include_directories(strobo_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(strobo_${name} PUBLIC ${ARGN})
endfunction()

# Defines `const TYPE *const FOLDER[]`, which lists the `NAME_SUFFIX` of each file FOLDER/NAME.c,
# or of just the files given after the suffix.
function(add_registry target folder header type suffix)
  set(files ${ARGN})
  if(NOT files)
    sources_in(files ${folder})
  endif()
  set(declarations "")
  set(items "")
  foreach(file ${files})
    cmake_path(GET file STEM name)
    string(APPEND declarations "extern const ${type} ${name}_${suffix};\n")
    string(APPEND items "&${name}_${suffix}, ")
  endforeach()

  file(CONFIGURE OUTPUT generated/${folder}.c CONTENT
    "#include \"${header}\"\n${declarations}const ${type} *const ${folder}[] = {${items}NULL};\n")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/${folder}.c)
endfunction()
