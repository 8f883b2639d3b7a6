#include "record/environment.h"

#include "record/directory.h"
#include "record/probes.h"
#include "wire/channel.h"

#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define VULKAN_LAYER "VK_LAYER_STROBO_probe"

const char *find_installed(Arena *arena, const char *name, Error *error) {
    char self[PATH_MAX];
    if (!realpath("/proc/self/exe", self)) {
        error_set_cause(error, "cannot tell where Strobo is installed: %s.", strerror(errno));
        return NULL;
    }

    const char *path = arena_format(arena, "%s/lib/strobo/%s", dirname(dirname(self)), name);
    if (access(path, R_OK) != 0) {
        error_set_cause(error, "cannot read %s: %s.", path, strerror(errno));
        error_set_cure(error, "Install Strobo whole: bin/strobo needs lib/strobo beside it.");
        return NULL;
    }
    return path;
}

// Older loaders read no escapes but the simplest, so the manifest names a link beside it.
static bool write_vulkan_manifest(const Environment *environment, Arena *arena, Error *error) {
    static const char manifest[] =
        "{\"file_format_version\": \"1.1.2\", \"layer\": {\n"
        "  \"name\": \"" VULKAN_LAYER "\", \"type\": \"GLOBAL\",\n"
        "  \"description\": \"Strobo GPU profiler\", \"implementation_version\": \"1\",\n"
        "  \"api_version\": \"1.4.0\", \"library_path\": \"./%s\",\n"
        "  \"functions\": {\n"
        "    \"vkNegotiateLoaderLayerInterfaceVersion\": \"strobo_negotiate_vulkan_layer\"},\n"
        "  \"device_extensions\": [\n"
        "    {\"name\": \"VK_EXT_frame_boundary\", \"spec_version\": \"1\"},\n"
        "    {\"name\": \"VK_EXT_debug_marker\", \"spec_version\": \"4\", \"entrypoints\": [\n"
        "      \"vkDebugMarkerSetObjectTagEXT\", \"vkDebugMarkerSetObjectNameEXT\",\n"
        "      \"vkCmdDebugMarkerBeginEXT\", \"vkCmdDebugMarkerEndEXT\",\n"
        "      \"vkCmdDebugMarkerInsertEXT\"]}]}}\n";

    const char *path = arena_format(arena, "%s/layer.json", environment->directory);
    FILE *file = fopen(path, "we");
    bool written = file && fprintf(file, manifest, environment->probe) >= 0;
    return (file && fclose(file) == 0 && written) ||
           fail(error, "cannot write %s: %s.", path, strerror(errno));
}

void environment_set(Environment *environment, Arena *arena, const char *name, const char *value) {
    char *variable = arena_format(arena, "%s=%s", name, value);
    array_each (existing, &environment->variables) {
        if (*existing && strncmp(*existing, variable, strlen(name) + 1) == 0) {
            *existing = variable;
            return;
        }
    }
    *array_last(&environment->variables) = variable;
    array_add(&environment->variables, NULL);
}

void environment_put_first(Environment *environment, Arena *arena, const char *name,
                           const char *item) {
    const char *rest = getenv(name);
    environment_set(environment, arena, name,
                    rest && *rest ? arena_format(arena, "%s:%s", item, rest) : item);
}

// Loaders ignore VK_ADD_LAYER_PATH when VK_LAYER_PATH is set. Ours comes first both in the search
// and in the list, because older loaders order layers by the one and newer by the other.
static void enable_vulkan_layer(Environment *environment, Arena *arena) {
    environment_put_first(environment, arena, "VK_ADD_LAYER_PATH", environment->directory);
    if (getenv("VK_LAYER_PATH")) {
        environment_put_first(environment, arena, "VK_LAYER_PATH", environment->directory);
    }
    environment_put_first(environment, arena, "VK_INSTANCE_LAYERS", VULKAN_LAYER);
}

// Lists of libraries are split at colons or spaces, which our directory's path is sure to lack.
// It goes with the recording, though, and a daemon that outlives it would complain at every exec.
static const char *lasting_place(const Environment *environment) {
    return strpbrk(environment->libraries, ": $") ? environment->directory : environment->libraries;
}

// The OpenCL loader passes only the first of its layers on to child processes.
static void enable_other_apis(Environment *environment, Arena *arena, const char *place) {
    const char *probe = arena_format(arena, "%s/%s", place, environment->probe);
    const char *own_probe = arena_format(arena, "%s/" PROBE_FILE, place);
    environment_put_first(environment, arena, "LD_PRELOAD", probe);
    environment_put_first(environment, arena, "OPENCL_LAYERS", probe);
    environment_set(environment, arena, "CUDA_INJECTION64_PATH", own_probe);
    environment_set(environment, arena, "NVTX_INJECTION64_PATH", own_probe);
}

// AddressSanitizer stops a program whose first library is not its own. The probe tells it not to,
// but a program's own __asan_default_options() would take the place of the probe's.
static void allow_sanitizers(Environment *environment, Arena *arena) {
    environment_put_first(environment, arena, "ASAN_OPTIONS", "verify_asan_link_order=0");
}

bool environment_open(Environment *environment, Arena *arena, Error *error) {
    *environment = (Environment){.listener = -1};
    const char *probe = find_installed(arena, PROBE_FILE, error);
    environment->directory = probe ? make_private_directory(arena, error) : NULL;
    if (!environment->directory) {
        return false;
    }
    environment->libraries = dirname(arena_format(arena, "%s", probe));
    environment->probe = probe_file_for_all(arena, environment->libraries);

    const char *socket_path = arena_format(arena, "%s/socket", environment->directory);
    environment->listener = listen_at(socket_path, SOCK_STREAM, error);
    if (environment->listener < 0 ||
        !link_probes(arena, environment->libraries, environment->directory, error) ||
        !write_vulkan_manifest(environment, arena, error)) {
        return false;
    }

    for (char **variable = environ; *variable; variable++) {
        array_add(&environment->variables, *variable);
    }
    array_add(&environment->variables, NULL);

    environment_set(environment, arena, SOCKET_VARIABLE, socket_path);
    enable_vulkan_layer(environment, arena);
    enable_other_apis(environment, arena, lasting_place(environment));
    allow_sanitizers(environment, arena);
    return true;
}

bool environment_pack(Environment *environment, Arena *arena, Error *error) {
    const char *directory = environment->directory;
    struct statvfs status;
    if (statvfs(directory, &status) == 0 && (status.f_flag & ST_NOEXEC)) {
        error_set_cause(error,
                        "a container could not load the probe from %s, which is mounted noexec.",
                        directory);
        return suggest(error,
                       "Run strobo without XDG_RUNTIME_DIR, and with TMPDIR set to another place.");
    }

    enable_other_apis(environment, arena, directory);
    environment_set(environment, arena, "STROBO_DIRECTORY", directory);
    environment_put_first(environment, arena, "PRESSURE_VESSEL_FILESYSTEMS_RW", directory);
    return copy_probes(arena, environment->libraries, directory, error);
}

static const char *first_match(Arena *arena, const char *pattern) {
    glob_t matches;
    if (glob(pattern, GLOB_BRACE, NULL, &matches) != 0) {
        return NULL;
    }
    const char *path = arena_format(arena, "%s", matches.gl_pathv[0]);
    globfree(&matches);
    return path;
}

// Zink takes a Vulkan device that runs on the CPU only if it is told to use software. With a thread
// of its own, it would submit a frame's work during the next.
void environment_prefer_zink(Environment *environment, Arena *arena) {
    if (!first_match(arena, "/usr/lib{,64,/*-linux-gnu}/dri/zink_dri.so")) {
        return;
    }

    environment_set(environment, arena, "MESA_LOADER_DRIVER_OVERRIDE", "zink");
    environment_set(environment, arena, "GALLIUM_DRIVER", "zink");
    environment_set(environment, arena, "GALLIUM_THREAD", "0");
    environment_set(environment, arena, "__GLX_VENDOR_LIBRARY_NAME", "mesa");
    const char *mesa = first_match(arena, "/usr/share/glvnd/egl_vendor.d/*mesa.json");
    if (mesa) {
        environment_set(environment, arena, "__EGL_VENDOR_LIBRARY_FILENAMES", mesa);
    }
    if (!first_match(arena, "/dev/{dri/renderD*,nvidiactl}")) {
        environment_set(environment, arena, "LIBGL_ALWAYS_SOFTWARE", "1");
    }
}

void environment_close(Environment *environment) {
    if (environment->listener >= 0) {
        close(environment->listener);
    }
    array_free(&environment->variables);
    remove_directory(environment->directory);
}
