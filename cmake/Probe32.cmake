# Puts the 32-bit probe, which is built apart, beside the 64-bit one. Each gets a name for every
# value that the dynamic linker may give to ${PLATFORM}, so that one path serves both.

set(directory ${PROJECT_BINARY_DIR}/lib/strobo)
file(GLOB earlier ${directory}/libstrobo-probe-*.so)
if(earlier)
  file(REMOVE ${earlier})
endif()

if(STROBO_32_BIT_PROBE)
  file(MAKE_DIRECTORY ${directory})
  file(CREATE_LINK ${STROBO_32_BIT_PROBE} ${directory}/libstrobo-probe-i686.so SYMBOLIC)
  install(FILES ${STROBO_32_BIT_PROBE} DESTINATION lib/strobo RENAME libstrobo-probe-i686.so)

  foreach(platform x86_64 haswell xeon_phi)
    file(CREATE_LINK libstrobo-probe.so ${directory}/libstrobo-probe-${platform}.so SYMBOLIC)
    install(FILES ${directory}/libstrobo-probe-${platform}.so DESTINATION lib/strobo)
  endforeach()
endif()
