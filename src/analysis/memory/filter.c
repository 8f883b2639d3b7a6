#include "analysis/memory/filter.h"

#include "analysis/folding.h"

#include <ctype.h>
#include <math.h>

enum {
    SHOW_IMPLICIT,
    HIDE_IMPLICIT,
    ONLY_IMPLICIT
};

// Bytes, or a number with K, M, G or T, each 1024 times the last, which "iB" or "B" may follow.
static bool parse_size(const char *text, int64_t *size) {
    static const char prefixes[] = "KMGT";
    char *unit;
    double number = strtod(text, &unit);
    if (unit == text || unit != text + strspn(text, "0123456789.")) {
        return false;
    }

    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        number = ldexp(number, 10 * (int)(prefix - prefixes + 1));
        unit += unit[1] == 'i' ? 2 : 1;
    }
    *size = (int64_t)fmin(number, 0x1p62);
    return !*unit || strcasecmp(unit, "B") == 0;
}

static bool argument_size(const Question *question, const char *name, Range *sizes, int64_t *end) {
    const char *text = argument_text(question->arguments, name);
    sizes->limited |= text != NULL;
    return !text || parse_size(text, end) ||
           fail(question->error, "--%s takes a size such as 4096, 64K or 1.5GiB, not '%s'.", name,
                text);
}

bool filter_read(Filter *filter, const Scope *scope) {
    const Question *question = scope->question;
    *filter = (Filter){
        .origins = &scope->origins,
        .name = argument_text(question->arguments, "name"),
        .kind = argument_text(question->arguments, "kind"),
        .sizes = {.last = INT64_MAX},
        .stack = MISSING,
    };
    return argument_size(question, "min-size", &filter->sizes, &filter->sizes.first) &&
           argument_size(question, "max-size", &filter->sizes, &filter->sizes.last) &&
           argument_count(question->arguments, "stack", &filter->stack, question->error) &&
           argument_choice(question->arguments, "implicit", IMPLICIT_CHOICES, &filter->implicit,
                           question->error);
}

// A group's folded name finds its members.
static bool name_matches(const char *name, const char *wanted) {
    if (!name || strcasestr(name, wanted)) {
        return name || !*wanted;
    }
    if (!strchr(wanted, '#')) {
        return false;
    }

    FoldedName folded;
    fold_name(name, &folded);
    return strcasestr(folded.text, wanted);
}

static bool stack_matches(const Filter *filter, Id stack) {
    uint64_t lines = origin_of(filter->origins, stack).lines;
    return lines && lines == origin_of(filter->origins, filter->stack).lines;
}

bool filter_passes(const Filter *filter, const Life *life) {
    return filter->implicit != (life->implicit ? HIDE_IMPLICIT : ONLY_IMPLICIT) &&
           range_holds(filter->sizes, life->size) &&
           (!filter->kind || strcasecmp(life->kind, filter->kind) == 0) &&
           (!filter->name || name_matches(life->name, filter->name)) &&
           (filter->stack == MISSING || stack_matches(filter, life->stack));
}
