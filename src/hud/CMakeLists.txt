find_file(STROBO_HUD_FONT Inter-Medium.otf PATHS /usr/share/fonts/opentype/inter NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(STROBO_HUD_FONT_LICENCE copyright PATHS /usr/share/doc/fonts-inter NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH)

add_folder_library(hud strobo_wire m)
set_source_files_properties(font.c PROPERTIES
  OBJECT_DEPENDS ${STROBO_HUD_FONT}
  COMPILE_DEFINITIONS FONT_FILE="${STROBO_HUD_FONT}")

# The font is part of the program, so its licence goes wherever that does.
if(STROBO_HUD_FONT_LICENCE)
  install(FILES ${STROBO_HUD_FONT_LICENCE} DESTINATION share/doc/strobo RENAME LICENSE.Inter)
endif()
