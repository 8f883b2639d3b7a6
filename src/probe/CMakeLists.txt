# Makes the object library `strobo_probe_NAME` of this folder and those inside it, as a part of the
# probe. Objects are linked whole, so an entry point needs no caller.
function(add_probe_part name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  add_library(strobo_probe_${name} OBJECT ${sources})
  target_link_libraries(strobo_probe_${name} PUBLIC strobo_wire ${ARGN})
  target_link_libraries(strobo-probe PRIVATE strobo_probe_${name})
endfunction()

add_subfolders()

# Loaders unload a layer with its instance, while our thread and exit handlers live on.
target_link_options(strobo-probe PRIVATE -Wl,-z,nodelete -Wl,-z,defs -Wl,-Bsymbolic)
