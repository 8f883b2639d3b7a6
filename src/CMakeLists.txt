# Each folder says what it may use, and adds itself to these two where it belongs.
add_executable(strobo)
add_library(strobo-probe SHARED)

add_subfolders()
