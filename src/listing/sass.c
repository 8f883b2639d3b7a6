#include "listing/sass.h"

#include "base/parse.h"
#include "listing/child.h"

#include <fnmatch.h>
#include <gelf.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define SOURCE_MARK "//## File \""

typedef struct {
    const char *program;
    const void *cubin;
    size_t size;
    const char *symbol; // its index
} Job;

static const char *program_in(Arena *arena, const char *root, size_t length, const char *folder) {
    const char *path = arena_format(arena, "%.*s%s/nvdisasm", (int)length, root, folder);
    return length && access(path, X_OK) == 0 ? path : NULL;
}

static const char *find_nvdisasm(Arena *arena) {
    const char *found = NULL;
    for (const char *path = getenv("PATH"); !found && path && *path;) {
        size_t length = strcspn(path, ":");
        found = program_in(arena, path, length, "");
        path += length + (path[length] == ':');
    }

    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), "/usr/local/cuda",
                           "/opt/cuda"};
    for (size_t index = 0; !found && index < COUNT_OF(roots); index++) {
        found = roots[index] ? program_in(arena, roots[index], strlen(roots[index]), "/bin") : NULL;
    }
    return found;
}

static int index_in_section(Elf *elf, Elf_Scn *section, const char *name) {
    GElf_Shdr header;
    bool has_symbols = gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB;
    Elf_Data *symbols = has_symbols ? elf_getdata(section, NULL) : NULL;

    GElf_Sym symbol;
    for (int index = 0; symbols && gelf_getsym(symbols, index, &symbol); index++) {
        const char *each = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && each && strcmp(each, name) == 0) {
            return index;
        }
    }
    return 0;
}

// A library's module holds hundreds of kernels, and nvdisasm picks one only by this. 0 for none.
static int symbol_index(Arena *arena, const void *cubin, size_t size, const char *name) {
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(arena_copy(arena, cubin, size), size);

    int index = 0;
    for (Elf_Scn *section = NULL; !index && (section = elf_nextscn(elf, section));) {
        index = index_in_section(elf, section, name);
    }
    elf_end(elf);
    return index;
}

static bool run_nvdisasm(const void *context, int output) {
    const Job *job = context;
    int input = memfd_create("module", 0);
    if (write(input, job->cubin, job->size) == (ssize_t)job->size) {
        dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        execl(job->program, "nvdisasm", "--print-code", "--print-line-info",
              "--cuda-function-index", job->symbol, "/proc/self/fd/0", (char *)NULL);
    }
    perror(job->program);
    return false;
}

// As in: //## File "scale.cu", line 12
static void read_source_mark(Arena *arena, const char *text, CodeLine *position) {
    const char *name = text + strlen(SOURCE_MARK);
    const char *end = strstr(name, "\", line ");
    if (end) {
        position->file = arena_copy(arena, name, (size_t)(end - name));
        position->source_line = strtoll(end + strlen("\", line "), NULL, 10);
    }
}

// As in: /*0090*/   @!P0 BRA `(.L_x_0) ;
static void add_instruction(Arena *arena, Listing *listing, const char *text, CodeLine line) {
    char *rest;
    int64_t offset = strtoll(text + strlen("/*"), &rest, 16);
    rest += strspn(rest, "*/ ");

    int predicate = *rest == '@' ? (int)strcspn(rest, " ") : 0;
    line.text = arena_format(arena, "  %04jx %6.*s %s", (uintmax_t)offset, predicate, rest,
                             rest + predicate + strspn(rest + predicate, " "));
    array_add(&listing->lines, line);
    array_add(&listing->anchors, (Anchor){offset, listing->lines.count});
}

// Keeps labels and instructions, and leaves out the directives.
static void read_output(Arena *arena, const char *output, Listing *listing) {
    Listing whole = listing_of_text(arena, output, strlen(output));
    outline_assembly(arena, &whole);

    CodeLine position = {0};
    array_each (line, &whole.lines) {
        const char *text = line->text + strspn(line->text, " ");
        if (starts_with(text, SOURCE_MARK)) {
            read_source_mark(arena, text, &position);
        } else if (starts_with(text, "/*")) {
            add_instruction(arena, listing, text, position);
        } else if (line->defines) {
            array_add(&listing->lines, (CodeLine){.text = text});
        }
    }
    listing_free(&whole);
    listing_sort_anchors(listing);
    outline_assembly(arena, listing);
}

bool list_sass(Arena *arena, const void *cubin, size_t size, const char *kernel, Listing *listing,
               Error *error) {
    const char *program = find_nvdisasm(arena);
    if (!program) {
        error_set_cause(error, "native CUDA code takes nvdisasm, which was not found.");
        return suggest(error, "Install the CUDA toolkit, and set CUDA_HOME or PATH.");
    }
    int symbol = symbol_index(arena, cubin, size, kernel);
    if (!symbol) {
        return fail(error, "the module does not hold this kernel.");
    }

    Job job = {program, cubin, size, arena_format(arena, "%d", symbol)};
    const char *output = output_of_child(arena, "nvdisasm", run_nvdisasm, &job, error);
    if (output) {
        read_output(arena, output, listing);
    }
    return output;
}

static const char *after_word(const char *text) {
    text += strspn(text, " ");
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

const char *sass_class(const char *line) {
    // The first match decides.
    static const char *const classes[][2] = {
        {"@(ATOM*|RED|REDG|REDAS|SUATOM|SURED)", "atomic"},
        {"@(*MMA*|LDSM|STSM|MOVM|WARPGROUP*)", "matrix"},
        {"@(TEX*|TLD*|TXD|TXQ|TMML|SULD|SUST)", "texture"},
        {"@(LD*|ST|ST[GLSA]*|ULDC|UBLK*|UTMA*|CCTL*)", "memory"},
        {"@(BAR|MEMBAR|ERRBAR|DEPBAR|FENCE|SYNCS|UCGABAR*)", "barrier"},
        {"@(SHFL|VOTE*|MATCH|REDUX|ELECT)", "subgroup"},
        {"@(BR*|JM*|CALL|RET|EXIT|BSSY|BSYNC|WARPSYNC|YIELD|NOP|NANOSLEEP|KILL|BPT)", "control"},
    };
    line = after_word(line);
    line = *line == '@' ? after_word(line) : line;

    char opcode[32];
    snprintf(opcode, sizeof opcode, "%.*s", (int)strcspn(line, ". ;"), line);
    for (size_t index = 0; index < COUNT_OF(classes); index++) {
        if (fnmatch(classes[index][0], opcode, FNM_EXTMATCH) == 0) {
            return classes[index][1];
        }
    }
    return "arithmetic";
}
