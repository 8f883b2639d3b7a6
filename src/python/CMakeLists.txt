# The start-up hook lies beside the probe, in the build tree as when installed.
set(scripts sitecustomize.py strobo_torch.py)
foreach(script ${scripts})
  configure_file(${script} ${PROJECT_BINARY_DIR}/lib/strobo/python/${script} COPYONLY)
endforeach()
install(FILES ${scripts} DESTINATION lib/strobo/python)
