// libxcb is loaded by name, so that `strobo` runs where X is not installed. XInput's two requests
// are spelled out, since the library for them is not on every desktop.
#include "record/hud/keyboard.h"

#include "base/memory.h"

#include <X11/extensions/XI2proto.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <xcb/xcbext.h>

// clang-format off
#define XCB_FUNCTIONS(F)                                                                       \
    F(connect) F(connection_has_error) F(disconnect) F(get_extension_data)            \
    F(get_keyboard_mapping) F(get_keyboard_mapping_reply) F(get_setup) F(poll_for_event)       \
    F(send_request) F(setup_roots_iterator) F(wait_for_reply)
// clang-format on

#define AS_XCB_POINTER(name) __typeof__(xcb_##name) *name;

enum {
    KEY_CODES = 256
};

struct Keyboard {
    void *library;
    XCB_FUNCTIONS(AS_XCB_POINTER)
    xcb_connection_t *connection;

    uint32_t symbols[KEY_CODES]; // unshifted
    bool is_down[KEY_CODES];
};

static xcb_extension_t xinput = {.name = "XInputExtension"};

static bool load_xcb(Keyboard *keyboard) {
    bool loaded = (keyboard->library = dlopen("libxcb.so.1", RTLD_NOW | RTLD_NODELETE));
#define LOAD_XCB(name) loaded = loaded && (keyboard->name = dlsym(keyboard->library, "xcb_" #name));
    XCB_FUNCTIONS(LOAD_XCB)
    return loaded;
}

// libxcb fills in the request's header, and needs two spare parts before the first.
static unsigned ask_xinput(const Keyboard *keyboard, uint8_t opcode, void *request, size_t size) {
    struct iovec parts[3] = {[2] = {request, size}};
    xcb_protocol_request_t kind = {
        .count = 1, .ext = &xinput, .opcode = opcode, .isvoid = opcode != X_XIQueryVersion};
    return keyboard->send_request(keyboard->connection, 0, parts + 2, &kind);
}

// From version 2.1 on, raw events come even while a game has grabbed the keyboard.
static bool has_raw_events(const Keyboard *keyboard) {
    const xcb_query_extension_reply_t *extension =
        keyboard->get_extension_data(keyboard->connection, &xinput);
    if (!extension || !extension->present) {
        return false;
    }

    xXIQueryVersionReq request = {.major_version = 2, .minor_version = 1};
    unsigned sequence = ask_xinput(keyboard, X_XIQueryVersion, &request, sizeof request);
    xXIQueryVersionReply *reply = keyboard->wait_for_reply(keyboard->connection, sequence, NULL);
    bool is_recent = reply && reply->major_version * 10 + reply->minor_version >= 21;
    free(reply);
    return is_recent;
}

static void select_raw_keys(const Keyboard *keyboard) {
    const xcb_setup_t *setup = keyboard->get_setup(keyboard->connection);
    struct {
        xXISelectEventsReq header;
        xXIEventMask devices;
        uint32_t events;
    } request = {
        {.win = keyboard->setup_roots_iterator(setup).data->root, .num_masks = 1},
        {.deviceid = XIAllMasterDevices, .mask_len = 1},
        XI_RawKeyPressMask | XI_RawKeyReleaseMask,
    };
    ask_xinput(keyboard, X_XISelectEvents, &request, sizeof request);
}

// The keysyms follow the reply.
static void read_layout(Keyboard *keyboard) {
    const xcb_setup_t *setup = keyboard->get_setup(keyboard->connection);
    uint8_t count = (uint8_t)(setup->max_keycode - setup->min_keycode + 1);
    xcb_get_keyboard_mapping_reply_t *reply = keyboard->get_keyboard_mapping_reply(
        keyboard->connection,
        keyboard->get_keyboard_mapping(keyboard->connection, setup->min_keycode, count), NULL);

    for (size_t key = 0; reply && key < count && key * reply->keysyms_per_keycode < reply->length;
         key++) {
        const xcb_keysym_t *symbols = (const xcb_keysym_t *)(reply + 1);
        keyboard->symbols[setup->min_keycode + key] = symbols[key * reply->keysyms_per_keycode];
    }
    free(reply);
}

Keyboard *keyboard_open(void) {
    Keyboard *keyboard = allocate(1, sizeof *keyboard);
    keyboard->connection = load_xcb(keyboard) ? keyboard->connect(NULL, NULL) : NULL;
    if (!keyboard->connection || keyboard->connection_has_error(keyboard->connection) ||
        !has_raw_events(keyboard)) {
        keyboard_close(keyboard);
        return NULL;
    }

    select_raw_keys(keyboard);
    read_layout(keyboard);
    return keyboard;
}

static uint32_t held_modifiers(const Keyboard *keyboard) {
    uint32_t held = 0;
    for (int code = 0; code < KEY_CODES; code++) {
        held |= keyboard->is_down[code] ? modifier_of_symbol(keyboard->symbols[code]) : 0;
    }
    return held;
}

// True for a new press. No other extension's events were asked for.
static bool take_event(Keyboard *keyboard, const xcb_generic_event_t *event, Chord *chord) {
    const xXIRawEvent *raw = (const xXIRawEvent *)event;
    if (event->response_type == XCB_MAPPING_NOTIFY) {
        read_layout(keyboard);
    }
    if (event->response_type != XCB_GE_GENERIC || raw->detail >= KEY_CODES) {
        return false;
    }

    bool is_new = raw->evtype == XI_RawKeyPress && !keyboard->is_down[raw->detail];
    *chord = (Chord){.symbol = keyboard->symbols[raw->detail], .held = held_modifiers(keyboard)};
    keyboard->is_down[raw->detail] = raw->evtype == XI_RawKeyPress;
    return is_new && chord->symbol;
}

bool keyboard_read(Keyboard *keyboard, Chord *chord) {
    bool pressed = false;
    for (xcb_generic_event_t *event;
         !pressed && (event = keyboard->poll_for_event(keyboard->connection));) {
        pressed = take_event(keyboard, event, chord);
        free(event);
    }
    return pressed;
}

void keyboard_close(Keyboard *keyboard) {
    if (keyboard && keyboard->connection) {
        keyboard->disconnect(keyboard->connection);
    }
    if (keyboard && keyboard->library) {
        dlclose(keyboard->library);
    }
    free(keyboard);
}
