#include "command/project/project_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "command/project/markup_file.h"
#include "io/files/file.h"
#include "io/files/path.h"

enum { MAX_BYTES = 8 << 20, MAX_SCRIPTS = 64 };

struct reader {
    struct project_file *file;
    const char *pin_word; /* in a statement of a pin file, the port's name follows this */
    struct words scripts; /* the files that a .qsf takes in with `source` */
    bool is_in_design;    /* the current set of files is not only for simulation */
    bool is_in_block;     /* the set is a core that Vivado builds apart, with a top of its own */
    struct entry {
        char *path;
        bool is_disabled, is_unused, is_global, has_uses, is_synthesised;
    } entry; /* the latest file, which further elements may describe */
};

bool path_is_verilog(const char *path)
{
    return string_ends_with(path, ".v") || string_ends_with(path, ".sv");
}

bool path_is_header(const char *path)
{
    return string_ends_with(path, ".vh") || string_ends_with(path, ".svh");
}

/* Vivado writes $PPRDIR for the project's folder, and $PSRCDIR and $PSIMDIR for two beside it. */
static char *path_in(const struct project_file *file, const char *name)
{
    struct text written = {0};
    text_add(&written, "%s", name);
    text_replace(&written, "\\", "/");
    text_replace(&written, "$PPRDIR", ".");
    text_replace(&written, "$PSRCDIR", string_format("%s.srcs", path_stem(file->path)));
    text_replace(&written, "$PSIMDIR", string_format("%s.sim", path_stem(file->path)));
    return path_relative(path_join(file->folder, written.data));
}

/* A header is compiled only where it is included, unless it is marked as global. */
static void close_entry(struct reader *reader)
{
    struct entry entry = reader->entry;
    struct project_file *file = reader->file;
    reader->entry = (struct entry){0};
    if (!entry.path)
        return;
    if (entry.is_disabled)
        words_add(&file->disabled, entry.path);
    else if (entry.is_global)
        words_add(&file->global_headers, entry.path);
    else if (path_is_verilog(entry.path) && !entry.is_unused &&
             (entry.is_synthesised || !entry.has_uses))
        words_add(&file->sources, entry.path);
    else
        words_add(&file->others, entry.path);
}

static void open_entry(struct reader *reader, const char *name)
{
    close_entry(reader);
    reader->entry.path = reader->is_in_design ? path_in(reader->file, name) : NULL;
}

static void add_use(struct reader *reader, const char *use)
{
    reader->entry.has_uses = true;
    reader->entry.is_synthesised |= words_include("synthesis implementation", use);
}

/* Empty if the file cannot be read. */
static struct script read_script(const char *path)
{
    struct text text = {0};
    bool is_read = file_read_text(path, MAX_BYTES, &text, &(struct error){""});
    struct script script = script_read(is_read ? text_string(&text) : "", DIALECT_TCL);
    text_free(&text);
    return script;
}

/* A .qip lists the files of a core, each as [file join $::quartus(qip_path) "NAME"]. They are
 * compiled only if they are needed. */
static void read_core_list(struct project_file *file, const char *path)
{
    struct script script = read_script(path);
    for (int i = 0; i < script.count; i++) {
        struct words words = {0};
        for (int j = 0; j < script.items[i].words.count; j++)
            words_add_split(&words, script.items[i].words.items[j], "[]\")");
        for (int j = 0; j < words.count; j++)
            if (path_is_verilog(words.items[j]))
                words_add(&file->others,
                          path_relative(path_join(path_folder(path),
                                                  words.items[j] + strspn(words.items[j], " "))));
    }
}

static void read_assignment(struct reader *reader, const char *name, const char *value)
{
    struct project_file *file = reader->file;
    if (strcasecmp(name, "TOP_LEVEL_ENTITY") == 0)
        file->top = memory_copy_string(value);
    else if (strcasecmp(name, "VERILOG_MACRO") == 0)
        WORDS_ADD(&file->defines, value);
    else if (strcasecmp(name, "SEARCH_PATH") == 0)
        words_add(&file->include_folders, path_in(file, value));
    else if (strcasecmp(name, "SDC_FILE") == 0)
        words_add(&file->others, path_in(file, value));
    else if (strcasecmp(name, "QIP_FILE") == 0)
        read_core_list(file, path_in(file, value));
    else if (words_include("VERILOG_FILE SYSTEMVERILOG_FILE", name))
        open_entry(reader, value);
}

/* The first revision that a .qpf lists is the current one. */
static void read_quartus_line(struct reader *reader, const struct words *line)
{
    struct project_file *file = reader->file;
    if (line->count == 3 && strcasecmp(*line->items, "PROJECT_REVISION") == 0 &&
        !file->others.count)
        words_add(&file->others, path_in(file, string_format("%s.qsf", line->items[2])));
    if (line->count == 2 && strcmp(*line->items, "source") == 0 &&
        reader->scripts.count < MAX_SCRIPTS &&
        !words_have(&reader->scripts, path_in(file, line->items[1])))
        words_add(&reader->scripts, path_in(file, line->items[1]));
    for (char **words = line->items; line->count > 2 && words < line->items + line->count - 2;
         words++) {
        if (strcmp(*words, "-name") != 0)
            continue;
        if (strcasecmp(*line->items, "set_global_assignment") == 0)
            read_assignment(reader, words[1], words[2]);
        else if (strcasecmp(*line->items, "set_parameter") == 0 && !words_have(line, "-to"))
            words_add(&file->parameters, string_format("%s=%s", words[1], words[2]));
    }
}

/* In a .pcf, options may come between set_io and the port. In an .xdc, [get_ports {a b}] is one
 * word. */
static void read_pins(struct reader *reader, const struct words *line)
{
    for (int i = 0; i < line->count; i++) {
        const char *word = line->items[i], *next = line->items[i + 1];
        struct words ports = {0};
        const char *command = *word == '[' ? word + 1 + strspn(word + 1, " \t") : NULL;
        if (command && *reader->pin_word == '[' &&
            string_starts_with(command, reader->pin_word + 1))
            words_add_split(&ports, command + strlen(reader->pin_word + 1), " \t{}\"");
        else if (next && strcasecmp(word, reader->pin_word) == 0)
            WORDS_ADD(&ports,
                      *next == '-' ? line->items[line->count - 2] : next + strspn(next, " "));
        for (int j = 0; j < ports.count; j++) {
            ports.items[j][strcspn(ports.items[j], "[]<(\\ ")] = '\0';
            if (*ports.items[j] && *ports.items[j] != '-')
                name_set_add(&reader->file->pins, string_lower_case(ports.items[j]));
        }
    }
}

static void read_statements(struct reader *reader, const struct script *script)
{
    for (int i = 0; i < script->count; i++) {
        const struct words *line = &script->items[i].words;
        if (!words_have(line, "-disable") && !words_have(line, "-remove")) {
            read_quartus_line(reader, line);
            read_pins(reader, line);
        }
    }
}

/* A file of Quartus's, or a pin file. */
static void read_lines(struct reader *reader, const struct text *text, enum dialect dialect)
{
    struct script script = script_read(text_string(text), dialect);
    constraints_read(&reader->file->constraints, &script);
    read_statements(reader, &script);
    for (int i = 0; i < reader->scripts.count; i++) {
        if (string_ends_with(reader->scripts.items[i], ".qip")) {
            read_core_list(reader->file, reader->scripts.items[i]);
        } else {
            script = read_script(reader->scripts.items[i]);
            read_statements(reader, &script);
        }
    }
}

static void describe_vivado_entry(struct reader *reader, const char *name, const char *value)
{
    reader->entry.is_disabled |= strcmp(name, "UserDisabled") == 0 && *value == '1';
    reader->entry.is_unused |= strcmp(name, "AutoDisabled") == 0 && *value == '1';
    reader->entry.is_global |= strcmp(name, "IsGlobalInclude") == 0 && *value == '1';
    if (strcmp(name, "UsedIn") == 0)
        add_use(reader, value);
}

static void read_vivado_setting(struct project_file *file, const char *element, const char *name,
                                const char *value)
{
    if (words_include("Verilog_Define Define", element))
        words_add(&file->defines, string_format("%s%s%s", name, *value ? "=" : "", value));
    else if (strcmp(element, "Generic") == 0)
        words_add(&file->parameters, string_format("%s=%s", name, value));
    else if (strcmp(name, "VerilogDir") == 0)
        words_add(&file->include_folders, path_in(file, value));
    else if (strcmp(name, "TopModule") == 0)
        file->top = memory_copy_string(value);
}

static void visit_vivado(void *context, const char *element, const char **attributes,
                         const char *text)
{
    (void)text;
    struct reader *reader = context;
    const char *name = xml_attribute(attributes, "Name"), *value = xml_attribute(attributes, "Val"),
               *type = xml_attribute(attributes, "Type");
    if (strcmp(element, "FileSet") == 0) {
        reader->is_in_block = strcmp(type, "BlockSrcs") == 0;
        reader->is_in_design = *type ? words_include("DesignSrcs Constrs BlockSrcs", type)
                                     : !string_starts_with(name, "sim");
    } else if (strcmp(element, "File") == 0) {
        open_entry(reader, xml_attribute(attributes, "Path"));
    } else if (strcmp(element, "Attr") == 0) {
        describe_vivado_entry(reader, name, value);
    } else if (reader->is_in_design && !reader->is_in_block) {
        read_vivado_setting(reader->file, element, name, value);
    }
}

static void visit_ise(void *context, const char *element, const char **attributes, const char *text)
{
    (void)text;
    struct reader *reader = context;
    const char *name = xml_attribute(attributes, "xil_pn:name"),
               *value = xml_attribute(attributes, "xil_pn:value");
    struct words folders = {0};
    if (strcmp(element, "file") == 0)
        open_entry(reader, name);
    else if (strcmp(element, "association") == 0)
        add_use(reader, name);
    else if (strcmp(name, "Implementation Top Instance Path") == 0 && *value)
        reader->file->top = memory_copy_string(path_name(value));
    else if (strcmp(name, "Verilog Macros") == 0)
        words_add_split(&reader->file->defines, value, "| ");
    else if (strcmp(name, "Generics, Parameters") == 0)
        words_add_split(&reader->file->parameters, value, " ");
    else if (strcmp(name, "Verilog Include Directories") == 0)
        words_add_split(&folders, value, "|");
    for (int i = 0; i < folders.count; i++)
        words_add(&reader->file->include_folders, path_in(reader->file, folders.items[i]));
}

static void visit_gowin(void *context, const char *element, const char **attributes,
                        const char *text)
{
    (void)text;
    struct reader *reader = context;
    if (strcmp(element, "File") == 0) {
        open_entry(reader, xml_attribute(attributes, "path"));
        reader->entry.is_disabled = *xml_attribute(attributes, "enable") == '0';
    }
}

static bool read_info(struct reader *reader, const struct text *text, struct error *error)
{
    struct project_file *file = reader->file;
    yaml_document_t document;
    if (!yaml_load(&document, file->path, text, error))
        return false;
    const yaml_node_t *about =
                          yaml_child(&document, yaml_document_get_root_node(&document), "project"),
                      *sources = yaml_child(&document, about, "source_files");
    const char *top = yaml_scalar(yaml_child(&document, about, "top_module"));
    file->top = *top ? memory_copy_string(top) : NULL;
    struct text rate = {0};
    text_add(&rate, "%s", yaml_scalar(yaml_child(&document, about, "clock_hz")));
    text_replace(&rate, "_", "");
    if (strtod(rate.data, NULL) >= 1)
        constraints_add_rate(&file->constraints, "clk", strtod(rate.data, NULL), 0);
    for (int i = 0; yaml_item(&document, sources, i); i++)
        open_entry(reader, path_join("src", yaml_scalar(yaml_item(&document, sources, i))));
    yaml_document_delete(&document);
    return true;
}

/* A file with a `pin_word` is read as statements, one with a `visit` as XML, and any other as YAML.
 */
static const struct kind {
    const char *ending, *pin_word;
    xml_visitor *visit;
    enum dialect dialect;
} kinds[] = {{"/info.yaml"},
             {".xpr", .visit = visit_vivado},
             {".xise", .visit = visit_ise},
             {".gprj", .visit = visit_gowin},
             {".qsf", "-to"},
             {".qpf", "-to"},
             {".xdc", "[get_ports"},
             {".sdc", "[get_ports"},
             {".ucf", "NET", .dialect = DIALECT_SEMICOLONS},
             {".pcf", "set_io"},
             {".lpf", "COMP", .dialect = DIALECT_SEMICOLONS},
             {".cst", "IO_LOC", .dialect = DIALECT_SEMICOLONS}};

static const struct kind *kind_of(const char *path)
{
    for (const struct kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++)
        if (string_ends_with(path, kind->ending) ||
            (*kind->ending == '/' && strcasecmp(path, kind->ending + 1) == 0))
            return kind;
    return NULL;
}

bool path_is_project_file(const char *path)
{
    return kind_of(path) != NULL;
}

struct project_file *project_file_read(const char *path)
{
    const struct kind *kind = kind_of(path);
    if (!kind)
        return NULL;
    struct project_file *file = NEW(struct project_file);
    *file = (struct project_file){memory_copy_string(path), path_folder(path)};
    struct reader reader = {file, kind->pin_word, .is_in_design = true};
    struct text text = {0};
    struct error error;
    bool is_read = file_read_text(path, MAX_BYTES, &text, &error);
    if (is_read && kind->pin_word)
        read_lines(&reader, &text, kind->dialect);
    else if (is_read && kind->visit)
        is_read = xml_visit(path, &text, kind->visit, &reader, &error);
    else if (is_read)
        is_read = read_info(&reader, &text, &error);
    if (!is_read)
        file->problem = memory_copy_string(error.message);
    close_entry(&reader);
    text_free(&text);
    return file;
}
