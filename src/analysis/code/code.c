// One shader's code in one form, with its time line by line.
#include "analysis/code/lines.h"
#include "analysis/code/shaders.h"
#include "analysis/code/totals.h"
#include "base/parse.h"

enum {
    ANY_FORM = -1
};

static const Option options[] = {
    {.name = "id", .value = "ID", .help = "the pipeline; by default that of the costliest shader"},
    {.name = "stage", .value = "NAME", .help = "its shader of this stage, such as fragment"},
    {.name = "shader", .value = "N", .help = "its shader of this number"},
    {.name = "form", .value = FORM_CHOICES, .help = "by default the first that there is"},
    {.name = "file", .value = "NAME", .help = "this file or listing, where there are several"},
    {.name = "outline", .help = "also list where functions and labels begin"},
    {0},
};

static const Shader *choose_shader(const Question *question, const Catalogue *catalogue) {
    ShaderFilter filter;
    int64_t number = 0;
    if (!shader_filter_make(&filter, question->model, question->arguments, question->error) ||
        !argument_count(question->arguments, "shader", &number, question->error)) {
        return NULL;
    }

    array_each (shader, &catalogue->shaders) {
        if (filter_passes(&filter, shader->row.pipeline, shader->row.stage) &&
            (!number || shader->number == number)) {
            return shader;
        }
    }
    error_set_cause(question->error, "%s has no such shader.", model_name(question->model));
    error_set_cure(question->error, "The shaders view lists them. For kernels, record with "
                                    "--capture shaders.");
    return NULL;
}

static bool is_named(const Document *document, const char *name) {
    return strcmp(document->name, name) == 0 ||
           strcmp(last_part_of_path(document->name), name) == 0;
}

// Of several source files, the costliest.
static const Document *choose_document(const Subject *subject, int form, const char *name) {
    const Document *chosen = NULL;
    int64_t highest = MISSING;
    array_each (document, &subject->code->documents) {
        if ((form != ANY_FORM && (int)document->form != form) ||
            (name && !is_named(document, name))) {
            continue;
        }

        int64_t cost =
            document->form == FORM_SOURCE ? cost_of_file(subject, document->name) : MISSING;
        if (!chosen || cost > highest) {
            chosen = document;
            highest = cost;
        }
    }
    return chosen;
}

static void add_documents(const Subject *subject, const Document *shown) {
    static const Column columns[] = {
        {"form", "Form", UNIT_TEXT},
        {"name", "File", UNIT_TEXT},
        {"share", "Time", UNIT_SHARE},
        {"shown", "Shown", UNIT_FLAG},
        {0},
    };
    Table *table = report_add_table(
        subject->report, &(Table){.key = "listings", .title = "Listings", .columns = columns});
    array_each (document, &subject->code->documents) {
        int64_t cost =
            document->form == FORM_SOURCE ? cost_of_file(subject, document->name) : MISSING;
        table_add(table, text_cell(form_name(document->form)), text_cell(document->name),
                  share_cell(cost, whole_cost(subject)), integer_cell(document == shown));
    }
}

// A tool that fails leaves the rest of the report standing.
static Listing list_or_explain(const Subject *subject, const Document *document) {
    Listing listing = {0};
    Error error = {0};
    if (document && !list_document(subject->code, document, &listing, &error)) {
        report_note(subject->report, "There is no %s: %s%s%s", document->name, error.cause,
                    *error.cure ? " " : "", error.cure);
    }
    return listing;
}

static void explain_gaps(const Subject *subject) {
    const ShaderCode *code = subject->code;
    if (code->kind == CODE_ABSENT && !code->row.hash) {
        report_note(subject->report, "Neither the program nor the driver gave this shader's code.");
    } else if (code->kind == CODE_ABSENT) {
        report_note(subject->report, "The trace lacks this shader's code. Record with --capture "
                                     "shaders or --detail draws.");
    } else if (code->kind == CODE_OPAQUE) {
        report_note(subject->report, "The program gave this shader in the driver's own format.");
    } else if (!choose_document(subject, FORM_SOURCE, NULL)) {
        report_note(subject->report, "For its source, compile it with %s.",
                    code->kind == CODE_SPIRV ? "-g" : "-lineinfo, and keep the files in place");
    }
    if (code->kind != CODE_ABSENT && whole_cost(subject) == MISSING) {
        report_note(subject->report, "This shader has no times: those come from --capture shaders, "
                                     "for the shaders that run in its frames.");
    }
}

static void add_overview(const Subject *subject) {
    ShaderTable table =
        shader_table_start(subject->report, subject->catalogue,
                           &(Table){.key = "shader", .title = "Shader", .shape = SHAPE_FACTS});
    shader_table_add(&table, subject->shader);
    shader_table_finish(&table);
    add_disturbance(subject->report, subject->catalogue, subject->shader);
    add_code_statistics(subject);
}

static void add_listing(const Question *question, const Subject *subject, const Document *document,
                        Listing *listing) {
    document = document ? document : &(Document){FORM_NATIVE, "Sampled offsets", NULL};
    add_lines(subject, document, listing, question->limit);
    if (argument_text(question->arguments, "outline")) {
        add_symbols(subject, document, listing);
    }
}

// A sampled kernel's native code is needed for the classes, whichever form is shown.
static void describe(const Question *question, const Subject *subject, const Document *document) {
    const Document *native =
        is_sampled(subject) ? choose_document(subject, FORM_NATIVE, NULL) : NULL;
    Listing sass = list_or_explain(subject, native);

    add_overview(subject);
    add_class_totals(subject, &sass);
    add_stall_totals(subject);
    add_function_totals(subject);
    add_documents(subject, document);

    if (document == native && sass.lines.count) {
        add_listing(question, subject, document, &sass);
    } else {
        Listing other =
            document == native ? list_sampled_offsets(subject) : list_or_explain(subject, document);
        add_listing(question, subject, document, &other);
        listing_free(&other);
    }
    listing_free(&sass);
    explain_gaps(subject);
}

static bool show_shader(const Question *question, const Catalogue *catalogue) {
    const Shader *shader = choose_shader(question, catalogue);
    const char *name = argument_text(question->arguments, "file");
    int form = ANY_FORM;
    if (!shader ||
        !argument_choice(question->arguments, "form", FORM_CHOICES, &form, question->error)) {
        return false;
    }

    ShaderCode code = shader_code_read(question->model, &question->report->arena, &shader->row);
    shader_code_find_documents(&code);
    Subject subject = {question->report, catalogue, shader, &code};
    const Document *document = choose_document(&subject, form, name);

    bool is_there = document || (form == ANY_FORM && !name);
    if (is_there) {
        describe(question, &subject, document);
    } else {
        error_set_cause(question->error, "this shader has no such listing.");
        error_set_cure(question->error, "Leave out --form and --file to see those that it has.");
    }
    shader_code_free(&code);
    return is_there;
}

static bool answer(const Question *question) {
    return answer_about_shaders(question, show_shader);
}

const View code_view = {
    .name = "code",
    .summary = "one shader's source, SPIR-V or native code, with its time per line",
    .options = options,
    .answer = answer,
};
