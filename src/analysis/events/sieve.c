#include "analysis/events/sieve.h"

#include "analysis/costs.h"

// Texts and ids are numbered in order, so as many as this never displace each other.
enum {
    REMEMBERED_VERDICTS = 1 << 16
};

typedef struct SearchVerdict {
    int64_t subject;
    bool found;
} SearchVerdict;

static uint32_t kind_called(const char *name, size_t length) {
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const char *known = event_kind_name(kind);
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            return KIND_BIT(kind);
        }
    }
    return 0;
}

bool argument_kinds(const Question *question, uint32_t *kinds) {
    const char *text = argument_text(question->arguments, "kind");
    *kinds = text ? 0 : *kinds;

    for (const char *word = text; word;) {
        size_t length = strcspn(word, ",");
        uint32_t kind = kind_called(word, length);
        if (!kind) {
#define AS_WORD(constant, name) " " #name
            error_set_cause(question->error, "--kind takes kinds of event, not '%s'.", text);
            return suggest(question->error, "The kinds are:%s", EVENT_KINDS(AS_WORD));
        }
        *kinds |= kind;
        word = word[length] ? word + length + 1 : NULL;
    }
    return true;
}

static void find_target_states(Sieve *sieve) {
    each_row (AttachmentRow, attachment, sieve->selection->model) {
        if (attachment->resource == sieve->target) {
            map_put(&sieve->target_states, attachment->state, true);
        }
    }
}

bool sieve_make(Sieve *sieve, const Question *question, const Selection *selection) {
    const Arguments *arguments = question->arguments;
    const char *search = argument_text(arguments, "search");
    *sieve = (Sieve){.selection = selection, .search = search && *search ? search : NULL};

    size_t remembered = sieve->search ? REMEMBERED_VERDICTS : 0;
    sieve->text_verdicts = allocate(remembered, sizeof(SearchVerdict));
    sieve->pipeline_verdicts = allocate(remembered, sizeof(SearchVerdict));

    bool made = argument_kinds(question, &sieve->kinds) &&
                argument_count(arguments, "queue", &sieve->queue, question->error) &&
                argument_count(arguments, "pipeline", &sieve->pipeline, question->error) &&
                argument_count(arguments, "target", &sieve->target, question->error) &&
                argument_count(arguments, "call", &sieve->call, question->error) &&
                argument_count(arguments, "parent", &sieve->parent, question->error);
    if (made && sieve->target) {
        find_target_states(sieve);
    }
    return made;
}

void sieve_free(Sieve *sieve) {
    map_free(&sieve->split_frames);
    map_free(&sieve->target_states);
    free(sieve->text_verdicts);
    free(sieve->pipeline_verdicts);
}

// One who names a queue, a call or an event gets its work, whatever device or process it is of.
static bool names_a_source(const Sieve *sieve) {
    return sieve->queue || sieve->call || sieve->parent;
}

Scan sieve_scan(const Sieve *sieve, uint64_t columns) {
    columns |= sieve->pipeline ? EVENT_BIT(pipeline) : 0;
    columns |= sieve->target ? EVENT_BIT(state) : 0;
    columns |= sieve->call ? EVENT_BIT(call) : 0;
    columns |= sieve->parent ? EVENT_BIT(parent) : 0;
    columns |= sieve->search ? EVENT_BIT(name) | EVENT_BIT(label) | EVENT_BIT(pipeline) : 0;
    columns |= sieve->timed_only ? EVENT_BIT(duration_ns) : 0;
    return selection_event_scan(sieve->selection, sieve->kinds ? sieve->kinds : UINT32_MAX,
                                columns);
}

static bool text_holds_search(const Sieve *sieve, Text text) {
    return text && strcasestr(model_text(sieve->selection->model, text), sieve->search);
}

static bool pipeline_holds_search(const Sieve *sieve, Id id) {
    const PipelineRow *pipeline = model_find(sieve->selection->model, PipelineRow, id);
    return pipeline && text_holds_search(sieve, pipeline->name);
}

static inline bool recall(const Sieve *sieve, SearchVerdict *verdicts, int64_t subject,
                          bool (*judge)(const Sieve *, int64_t)) {
    SearchVerdict *verdict = &verdicts[(uint64_t)subject % REMEMBERED_VERDICTS];
    if (verdict->subject != subject) {
        *verdict = (SearchVerdict){subject, judge(sieve, subject)};
    }
    return verdict->found;
}

static bool search_finds(Sieve *sieve, const EventRow *event) {
    return recall(sieve, sieve->text_verdicts, event->name, text_holds_search) ||
           recall(sieve, sieve->text_verdicts, event->label, text_holds_search) ||
           recall(sieve, sieve->pipeline_verdicts, event->pipeline, pipeline_holds_search);
}

static bool fits(Id wanted, Id id) {
    return !wanted || wanted == id;
}

static bool fits_all_but_search(const Sieve *sieve, const EventRow *event) {
    bool is_pass = event->kind == EVENT_PASS;
    return (!sieve->kinds || (sieve->kinds & KIND_BIT(event->kind))) &&
           fits(sieve->queue, event->queue) && fits(sieve->pipeline, event->pipeline) &&
           fits(sieve->call, event->call) && fits(sieve->parent, event->parent) &&
           (!sieve->timed_only || event->duration_ns >= 0) &&
           (!sieve->target || (is_pass && map_get(&sieve->target_states, event->state))) &&
           !(is_pass && map_get(&sieve->split_frames, frame_key(event->frame))) &&
           (names_a_source(sieve) ? selection_has_frame(sieve->selection, event->frame)
                                  : selection_has_event(sieve->selection, event));
}

// A search turns away the most, and so goes first.
bool sieve_passes(Sieve *sieve, const EventRow *event) {
    return (!sieve->search || search_finds(sieve, event)) && fits_all_but_search(sieve, event);
}
