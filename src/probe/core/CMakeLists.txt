add_probe_part(core)
