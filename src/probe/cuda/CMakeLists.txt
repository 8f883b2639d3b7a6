# The demangler is linked in: loading a C++ library at run time could shadow the program's own.
add_probe_part(cuda strobo_cupti supc++)
target_link_options(strobo-probe PRIVATE -Wl,--exclude-libs,libsupc++.a)
