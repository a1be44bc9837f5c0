#include "run/data_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/name_set.h"
#include "base/number.h"
#include "io/files/file.h"
#include "io/files/finder.h"
#include "io/files/path.h"
#include "io/programs/brief.h"
#include "run/files.h"
#include "run/log.h"

enum { MAX_DATA_BYTES = 256 << 20, MAX_NOTES = 1000, MAX_PRIVATE_FILES = 64 };

/* A file that has filled a memory. */
struct filling {
    char *name, *place, *path;
    struct memory_load load;
    int64_t lowest;
};

struct data_files {
    struct finder finder;
    struct words folders;          /* of $readmempath */
    struct words readers_of_rows;  /* the file:line of each $readmem into several dimensions */
    struct name_set notes;         /* that have been printed */
    struct name_set inputs;        /* that have been added to the brief */
    struct name_set private_files; /* that a copy has written; the number is a descriptor, or 0 */
    struct filling *fillings;
    int note_count, private_count, filling_count;
};

static void free_data_files(void *context)
{
    struct data_files *data = context;
    finder_free(&data->finder);
    words_free(&data->folders);
    words_free(&data->readers_of_rows);
    name_set_free(&data->notes);
    name_set_free(&data->inputs);
    name_set_free(&data->private_files);
    for (struct filling *it = data->fillings; it < data->fillings + data->filling_count; it++) {
        free(it->name);
        free(it->place);
        free(it->path);
    }
    free(data->fillings);
    free(data);
}

static struct data_files *data_files_of(struct run *run)
{
    if (!run->data_files) {
        run->data_files = NEW(struct data_files);
        run_on(run, EVENT_FREE, free_data_files, run->data_files);
        run->data_files->finder = (struct finder){
            .declared = brief_read(BRIEF_DECLARED),
            .roots = brief_read(BRIEF_ROOT),
            .homes = brief_read(BRIEF_HOME),
            .sources = brief_read(BRIEF_SOURCE),
            .left_out = brief_read(BRIEF_LEFT_OUT),
            .keeps_to_folder = run->has_checks,
            .has_own_files_first = run_read_brief(run, BRIEF_OWN_FILES_FIRST) != NULL};
        run->data_files->readers_of_rows = brief_read(BRIEF_READS_ROWS);
    }
    return run->data_files;
}

/* A file may be read at every reset, and by every copy of a model. Takes over the text. */
static void note_once(struct run *run, char *text)
{
    struct data_files *data = data_files_of(run);
    if (data->note_count < MAX_NOTES && name_set_add_new(&data->notes, text)) {
        data->note_count++;
        log_note(run, "%s", text);
    }
    free(text);
}

/* A trial counts as cut short from its start, so run_abort alone would not end it. */
static void give_up(struct call_site *site, const struct error *error)
{
    if (!run_was_cut_short(site->run))
        site_error(site, "%s", error->message);
    run_abort(site->run);
    host_finish();
}

static enum search_result find(struct call_site *site, const char *name, char **path,
                               struct error *error)
{
    struct data_files *data = data_files_of(site->run);
    const struct name_entry *private = name_set_find(&data->private_files, name);
    if (private && private->number) {
        *path = string_format("/dev/fd/%d", (int)private->number);
        return FOUND_AS_NAMED;
    }
    enum search_result result = finder_find(&data->finder, site->place.file, name, path, error);
    if (result == FOUND_BY_SEARCH)
        note_once(site->run, string_format("found \"%s\" as %s", name, *path));
    if (name_set_add_new(&data->inputs, *path ? *path : name))
        brief_add(BRIEF_INPUT, *path ? *path : name);
    return result;
}

/* What a copy's design writes goes to a temporary file, from which it can be read back. */
static char *make_private_file(struct data_files *data, const char *name, bool keeps_contents)
{
    struct name_entry *entry = name_set_add(&data->private_files, name);
    if (!entry->number && data->private_count < MAX_PRIVATE_FILES) {
        data->private_count++;
        struct text contents = {0};
        FILE *file = tmpfile();
        if (file && keeps_contents &&
            file_read(name, MAX_DATA_BYTES, &contents, &(struct error){""}))
            fwrite(text_string(&contents), 1, contents.length, file);
        if (file && fflush(file) == 0)
            entry->number = fileno(file);
        text_free(&contents);
    }
    return entry->number ? string_format("/dev/fd/%d", (int)entry->number)
                         : memory_copy_string("/dev/null");
}

char *data_files_path(struct call_site *site, const char *name, const char *mode)
{
    /* C's fopen would take "wr" for "w", and empty the file. */
    static const char modes[] = "r w a rb wb ab r+ w+ a+ r+b w+b a+b rb+ wb+ ab+";
    if (!words_include(modes, mode) || mode[strspn(mode, "rwab+")]) {
        log_always(site->run, "%s:%d: warning: \"%s\" is no mode of $fopen, so %s is not opened",
                   site->place.file, site->place.line, mode, name);
        return NULL;
    }
    bool only_reads = *mode == 'r' && !strchr(mode, '+');
    if (run_is_copy(site->run) && !only_reads)
        return make_private_file(data_files_of(site->run), name, *mode == 'r');
    char *path = NULL;
    struct error error;
    if (only_reads && find(site, name, &path, &error) == FOUND_IN_DOUBT)
        give_up(site, &error);
    return path ? path : memory_copy_string(name);
}

void data_files_set_folders(struct run *run, const char *list)
{
    words_free(&data_files_of(run)->folders);
    words_add_split(&run->data_files->folders, list, ":");
}

/* The name without its mark, and with its folder from $readmempath. The caller frees it. */
static char *plain_name(struct run *run, const char *marked, enum memory_format *format)
{
    bool is_intel = string_ends_with(marked, INTEL_MARK),
         is_coe = string_ends_with(marked, COE_MARK);
    char *name = memory_copy_string(marked);
    if (is_intel || is_coe) {
        *format = is_intel ? MEMORY_INTEL : MEMORY_COE;
        *strrchr(name, '<') = '\0';
    }
    const struct words *folders = &data_files_of(run)->folders;
    for (int i = 0; i < folders->count && *name && !file_is_readable(name); i++) {
        char *path = path_join(folders->items[i], name);
        if (file_is_readable(path)) {
            free(name);
            return path;
        }
        free(path);
    }
    return name;
}

static void report_size_mismatch(struct call_site *site, const char *path,
                                 const struct memory_load *load)
{
    long long size = llabs(load->last - load->first) + 1;
    if (load->has_too_few)
        note_once(site->run, string_format("%s fills only %lld of its memory's %lld words", path,
                                           (long long)load->count, size));
    if (load->has_too_many)
        note_once(site->run,
                  string_format("%s goes past its memory's %lld word%s, and is cut there", path,
                                size, plural(size)));
    if (load->has_wider_words)
        note_once(site->run, string_format("%s has words wider than its memory's %d bit%s", path,
                                           load->width, plural(load->width)));
}

static void remember_filling(struct data_files *data, struct filling filling)
{
    if (data->filling_count == MAX_NOTES)
        return;
    for (const struct filling *it = data->fillings; it < data->fillings + data->filling_count; it++)
        if (strcmp(it->name, filling.name) == 0 && strcmp(it->place, filling.place) == 0)
            return;
    GROW(data->fillings, data->filling_count);
    data->fillings[data->filling_count++] =
        (struct filling){memory_copy_string(filling.name), memory_copy_string(filling.place),
                         memory_copy_string(filling.path), filling.load, filling.lowest};
}

struct word_search {
    struct memory_load load;
    int64_t address;
    size_t reached;
    struct text *digits;
};

static void take_if_wanted(void *context, int64_t address, const char *digits)
{
    struct word_search *search = context;
    if (address == search->address) {
        search->reached = search->load.reached;
        search->digits->length = 0;
        text_add(search->digits, "%s", digits);
    }
}

static char *find_word_in(const struct filling *filling, int64_t word, struct text *digits)
{
    const struct memory_load *first_load = &filling->load;
    struct word_search search = {.address = filling->lowest + word, .digits = digits};
    search.load = (struct memory_load){.format = first_load->format,
                                       .width = first_load->width,
                                       .first = first_load->first,
                                       .last = first_load->last,
                                       .put = take_if_wanted,
                                       .context = &search,
                                       .has_rows = first_load->has_rows};
    struct text text = {0};
    struct error ignored;
    bool is_read = file_read_text(filling->path, MAX_DATA_BYTES, &text, &ignored) &&
                   memory_file_load(&search.load, filling->path, text_string(&text), &ignored);
    int line = 1;
    for (size_t i = 0; is_read && i < search.reached; i++)
        if (text.data[i] == '\n')
            line++;
    text_free(&text);
    return is_read && search.reached ? string_format("%s:%d", filling->path, line) : NULL;
}

/* Returns the only filling that has this name, this place, or both; or NULL. */
static const struct filling *find_filling(const struct data_files *data, const char *name,
                                          const char *place)
{
    const struct filling *found = NULL;
    for (const struct filling *it = data->fillings; it < data->fillings + data->filling_count;
         it++) {
        if ((name && strcmp(it->name, name) != 0) || (place && strcmp(it->place, place) != 0))
            continue;
        if (found && strcmp(found->path, it->path) != 0)
            return NULL;
        found = it;
    }
    return found;
}

char *data_files_find_word(struct run *run, const char *name, const char *place, int64_t word,
                           struct text *digits)
{
    const struct data_files *data = data_files_of(run);
    const struct filling *found = find_filling(data, name, place);
    if (!found)
        found = find_filling(data, name, NULL);
    if (!found)
        found = find_filling(data, NULL, place);
    return found ? find_word_in(found, word, digits) : NULL;
}

void data_files_fill(struct call_site *site, const char *name, struct memory_load load,
                     int64_t lowest, int64_t highest)
{
    char *plain = plain_name(site->run, name, &load.format), *path = NULL;
    char *place = string_format("%s:%d", site->place.file, site->place.line);
    load.has_rows = words_have(&data_files_of(site->run)->readers_of_rows, place);
    struct text text = {0};
    struct error error;
    error_format(&error, "the addresses %lld to %lld are outside the memory's, %lld to %lld",
                 (long long)load.first, (long long)load.last, (long long)lowest,
                 (long long)highest);
    bool is_in_range =
        min64(load.first, load.last) >= lowest && max64(load.first, load.last) <= highest;
    /* A parameter for a file's name is often left empty, to mean that there is no file. */
    if (!*plain)
        note_once(site->run,
                  string_format("%s: the file's name is empty, so nothing is read", place));
    else if (is_in_range && find(site, plain, &path, &error) <= FOUND_BY_SEARCH &&
             files_reserve(site->run, path, READ_AS_DATA, &error) &&
             file_read_text(path, MAX_DATA_BYTES, &text, &error) &&
             memory_file_load(&load, path, text_string(&text), &error))
        report_size_mismatch(site, path, &load);
    else
        give_up(site, &error);
    if (path)
        remember_filling(data_files_of(site->run),
                         (struct filling){(char *)name, place, path, load, lowest});
    text_free(&text);
    free(place);
    free(plain);
    free(path);
}
