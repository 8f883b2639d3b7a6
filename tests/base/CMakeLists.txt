add_unit_tests(strobo_base)
