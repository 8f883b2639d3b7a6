#include "serve/assets.h"

// Declares `name` as the terminated text of one of the page's files.
#define EMBED(name, file)                            \
    __asm__(".pushsection .rodata\n" #name ":\n"     \
            ".incbin \"" PAGE_FOLDER "/" file "\"\n" \
            ".byte 0\n"                              \
            ".popsection");                          \
    extern const char name[] __attribute__((visibility("hidden")))

EMBED(page_index, "index.html");
EMBED(page_script, "page.js");
EMBED(page_style, "page.css");

#define TOKEN_MARK "{token}"

// The script and the style need the token like everything else, so their addresses get it here.
bool send_index(Exchange *exchange) {
    const char *rest = page_index;
    for (const char *mark; (mark = strstr(rest, TOKEN_MARK)); rest = mark + strlen(TOKEN_MARK)) {
        fprintf(exchange->body, "%.*s%s", (int)(mark - rest), rest, exchange->token);
    }
    fputs(rest, exchange->body);
    exchange->content_type = "text/html; charset=utf-8";
    return true;
}

bool send_script(Exchange *exchange) {
    fputs(page_script, exchange->body);
    exchange->content_type = "text/javascript; charset=utf-8";
    return true;
}

bool send_style(Exchange *exchange) {
    fputs(page_style, exchange->body);
    exchange->content_type = "text/css; charset=utf-8";
    return true;
}
