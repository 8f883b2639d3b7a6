# A recorder alone shows no code, and is built without the libraries for that.
add_folder_library(analysis strobo_model $<TARGET_NAME_IF_EXISTS:strobo_listing> m)
