# Bundles the page. Node is needed to build Strobo, and not to run it.

find_program(NPM npm REQUIRED)

# Sets PAGE_FILES to the files that are made in `folder`.
function(add_page folder)
  set(web ${PROJECT_SOURCE_DIR}/web)
  set(modules ${web}/node_modules)
  set(installed ${modules}/.package-lock.json)
  set(files ${folder}/index.html ${folder}/page.js ${folder}/page.css)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/src/*)

  add_custom_command(
    OUTPUT ${installed}
    COMMAND ${NPM} ci --silent --ignore-scripts --include=dev
    WORKING_DIRECTORY ${web}
    DEPENDS ${web}/package-lock.json
    COMMENT "Installing the page's packages"
    VERBATIM)

  add_custom_command(
    OUTPUT ${files} ${folder}/page-licences.txt
    COMMAND ${NPM} run --silent bundle -- --outdir=${folder}
    COMMAND ${CMAKE_COMMAND} -E copy src/index.html ${folder}
    COMMAND ${CMAKE_COMMAND} -E cat
      ${modules}/preact/LICENSE ${modules}/@preact/signals/LICENSE ${modules}/uplot/LICENSE
      ${modules}/@fontsource-variable/inter/LICENSE > ${folder}/page-licences.txt
    WORKING_DIRECTORY ${web}
    DEPENDS ${installed} ${sources} ${web}/package.json ${web}/tsconfig.json
    COMMENT "Bundling the page"
    VERBATIM)

  install(FILES ${folder}/page-licences.txt DESTINATION share/doc/strobo)
  set(PAGE_FILES ${files} PARENT_SCOPE)
endfunction()
