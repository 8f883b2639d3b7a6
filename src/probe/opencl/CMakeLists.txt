add_probe_part(opencl)
