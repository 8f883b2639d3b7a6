# Each folder says what it may use, and adds itself to these two where it belongs.
add_executable(strobo)
add_library(strobo-probe SHARED)

if(STROBO_RECORDER_ONLY)
  add_subfolders(EXCEPT export import library listing manual merge picture serve)
else()
  add_subfolders()
endif()
