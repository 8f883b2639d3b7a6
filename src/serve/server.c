#include "serve/server.h"

#include "serve/json.h"
#include "serve/routes.h"
#include "serve/site.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio_ext.h>
#include <unistd.h>

enum {
    REQUEST_MEMORY = 256 << 10, // an address can hold a long query
    IDLE_SECONDS = 60,
};

struct Server {
    struct MHD_Daemon *daemon;
    Site site;

    char address[96];
};

static const Argument headers[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; font-src data:; "
     "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"Cache-Control", "no-store"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

static enum MHD_Result take_argument(void *arguments, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind;
    if (strcmp(name, "token") != 0 && strcmp(name, "run") != 0) {
        array_add((Arguments *)arguments, (Argument){name, value ? value : ""});
    }
    return MHD_YES;
}

static Credentials credentials_of(struct MHD_Connection *connection) {
    return (Credentials){
        .host = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST),
        .origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_ORIGIN),
        .token = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "token"),
    };
}

// Any address is about the base if it holds `run=base`.
static bool is_about_base(const Site *site, struct MHD_Connection *connection) {
    const char *run = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "run");
    return site->base.model && run && strcmp(run, "base") == 0;
}

static unsigned answer(Site *site, Exchange *exchange, struct MHD_Connection *connection,
                       const Route *route) {
    if (!guard_admits(credentials_of(connection), exchange->token, &exchange->error)) {
        return MHD_HTTP_FORBIDDEN;
    }
    if (!route) {
        error_set_cause(&exchange->error, "there is nothing at this address.");
        return MHD_HTTP_NOT_FOUND;
    }

    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, take_argument,
                              &exchange->arguments);
    Desk *desk = is_about_base(site, connection) ? site_take_base_desk(site)
                                                 : site_take_desk(site, &exchange->arguments);
    exchange->model = desk->model;
    bool sent = route->send(exchange);
    site_leave_desk(desk);
    return sent ? MHD_HTTP_OK : MHD_HTTP_BAD_REQUEST;
}

// Takes over the body.
static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status,
                               const char *content_type, char *body, size_t size) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, body, MHD_RESPMEM_MUST_FREE);
    if (!response) {
        out_of_memory();
    }

    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
    for (size_t index = 0; index < COUNT_OF(headers); index++) {
        MHD_add_response_header(response, headers[index].name, headers[index].value);
    }
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result serve(Site *site, struct MHD_Connection *connection, const Route *route) {
    char *body = NULL;
    size_t size = 0;
    Exchange exchange = {.token = site->token,
                         .site = site,
                         .body = open_memstream(&body, &size),
                         .content_type = "application/json"};
    if (!exchange.body) {
        out_of_memory();
    }
    __fsetlocking(exchange.body, FSETLOCKING_BYCALLER);

    unsigned status = answer(site, &exchange, connection, route);
    if (status != MHD_HTTP_OK) {
        write_error(exchange.body, &exchange.error);
    }
    fclose(exchange.body);
    array_free(&exchange.arguments);
    return respond(connection, status, exchange.content_type, body, size);
}

// Called after the headers, for each part of a body, and at the end. An answer that comes before
// the end would close the connection.
static enum MHD_Result on_request(void *site, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **begun) {
    (void)version, (void)upload;
    if (!*begun || *upload_size) {
        *begun = site;
        *upload_size = 0;
        return MHD_YES;
    }
    return serve(site, connection, find_route(method, path));
}

// Returns the socket, or -1. Sets `port` to the one that it got.
static int listen_on_loopback(uint16_t *port, Error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;

    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }

    error_set_cause(error, "cannot listen on port %u: %s.", *port, strerror(errno));
    error_set_cure(error, "Choose another with --port, or leave that out to take any free one.");
    if (listener >= 0) {
        close(listener);
    }
    return -1;
}

Server *server_start(Model *model, Model *second, uint16_t port, Error *error) {
    Server *server = allocate(1, sizeof *server);
    site_open(&server->site, model, second);
    int listener = make_token(server->site.token, error) ? listen_on_loopback(&port, error) : -1;
    if (listener < 0) {
        goto failed;
    }

    server->daemon =
        MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
                         port, NULL, NULL, on_request, &server->site, MHD_OPTION_LISTEN_SOCKET,
                         listener, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)REQUEST_MEMORY,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!server->daemon) {
        error_set_cause(error, "cannot start the web server: %s.", strerror(errno));
        goto failed;
    }

    snprintf(server->address, sizeof server->address, "http://127.0.0.1:%u/?token=%s", port,
             server->site.token);
    return server;

failed:
    free(server);
    return NULL;
}

void server_add_base(Server *server, Model *base) {
    Desk *desk = site_take_base_desk(&server->site);
    desk->model = base;
    site_leave_desk(desk);
}

void server_follow(Server *server, Steering steering) {
    server->site.steering = steering;
}

void server_prepare(Server *server) {
    site_prepare(&server->site);
}

void server_stop(Server *server) {
    MHD_stop_daemon(server->daemon);
    free(server);
}

const char *server_address(const Server *server) {
    return server->address;
}
