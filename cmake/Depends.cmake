# Run by CPack, to name the packages whose libraries the programs need. dpkg-shlibdeps would know
# no foreign packages, and would ask for a 32-bit C library on account of the 32-bit probe.

cmake_policy(VERSION 3.25)
file(GLOB programs ${CPACK_STROBO_PROGRAMS}/*)
file(GLOB lists ${CPACK_STROBO_LIBRARY_LISTS})
execute_process(COMMAND readelf --dynamic ${programs} OUTPUT_VARIABLE sections)
string(REGEX MATCHALL "lib[-+._A-Za-z0-9]+\\.so\\.[0-9]+" needed "${sections}")

# Each line of a list is: NAME MAJOR_VERSION PACKAGE
set(packages "")
foreach(list ${lists})
  file(STRINGS ${list} lines)
  foreach(line ${lines})
    if(line MATCHES "^([^ \t]+)[ \t]+([0-9]+)[ \t]+(.+)$")
      if("${CMAKE_MATCH_1}.so.${CMAKE_MATCH_2}" IN_LIST needed)
        list(APPEND packages ${CMAKE_MATCH_3})
      endif()
    endif()
  endforeach()
endforeach()

list(REMOVE_DUPLICATES packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
