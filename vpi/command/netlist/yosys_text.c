#include "command/netlist/yosys_text.h"

#include <string.h>

#include "base/number.h"
#include "io/files/file.h"
#include "run/data_files.h"

enum { MAX_DATA_BYTES = 256 << 20 };

struct editor {
    struct plan *plan;
    const struct design_tree *tree;
    struct adaptation adaptation;
    struct tokens tokens;
    int copies;
};

static bool is_string(const struct token *token)
{
    return *token->text == '"';
}

static char *name_in(const struct token *string)
{
    struct text name = {0};
    text_add(&name, "%.*s", (int)strlen(string->text) - 2, string->text + 1);
    text_replace(&name, "\\\\", "\\");
    return name.data;
}

static bool read_data(struct editor *editor, const struct token *call, const char *name,
                      struct text *data)
{
    char *path = NULL;
    struct error error;
    return *name &&
           finder_find(&editor->plan->project.finder, call->origin->path, name, &path, &error) <=
               FOUND_BY_SEARCH &&
           file_read_text(path, MAX_DATA_BYTES, data, &error);
}

/* Returns the copy's path as a Verilog string. If it cannot be written, yosys says so. */
static char *write_copy(struct editor *editor, const struct text *data)
{
    char *path = string_format("%s/memory%d", editor->plan->project.work, editor->copies++);
    file_write(path, data, &(struct error){""});
    return string_format("\"%s\"", path);
}

/* A memory's contents, as one line of binary digits for each word. A file may give a word twice,
 * and here the later one wins, where yosys would keep the first. */
struct lines {
    struct text text;
    int lowest, width;
};

static void put_word(void *context, int64_t address, const char *digits)
{
    struct lines *lines = context;
    memcpy(lines->text.data + (address - lines->lowest) * (lines->width + 1), digits,
           (size_t)lines->width);
}

static const struct type *find_memory(const struct design_tree *tree, const struct token *name)
{
    FOR_EACH_NODE (it, tree->root)
        if (it->kind == NODE_VARIABLE && it->type->kind == TYPE_ARRAY && it->at &&
            token_is(name, it->name) && strcmp(it->at->origin->path, name->origin->path) == 0)
            return it->type;
    return NULL;
}

/* Quartus's attribute ram_init_file has become a $readmemh, with a mark after the name. */
static void convert_intel_file(struct editor *editor, const struct token *call)
{
    const struct type *memory = find_memory(editor->tree, call + 4);
    char *name = name_in(call + 2);
    struct text data = {0};
    *strrchr(name, '<') = '\0';
    if (!memory || !read_data(editor, call, name, &data))
        return;
    struct lines lines = {.lowest = (int)min64(memory->left, memory->right),
                          .width = memory->element->width};
    struct memory_load load = {.format = MEMORY_INTEL,
                               .width = lines.width,
                               .first = lines.lowest,
                               .last = max64(memory->left, memory->right),
                               .put = put_word,
                               .context = &lines};
    for (int64_t address = load.first; address <= load.last; address++)
        text_add(&lines.text, "%0*d\n", lines.width, 0);
    if (memory_file_load(&load, name, text_string(&data), &(struct error){""}))
        adapt_replace(&editor->adaptation, (struct span){call, call + 2},
                      string_format("$readmemb (%s", write_copy(editor, &lines.text)));
}

/* Here a parameter holds the file's name. Each string in the design that names a file gets a copy,
 * and a chain of ?: picks the copy by the parameter's value. */
static void redirect_by_value(struct editor *editor, const struct token *call, struct span name)
{
    const struct tokens *all = &editor->plan->design.tokens;
    struct name_set seen = {0};
    struct text choice = {0};
    char *value = span_text(name);
    for (const struct token *at = tokens_first(all); at->kind != TOKEN_END; at++) {
        struct text data = {0};
        if (is_string(at) && name_set_add_new(&seen, at->text) &&
            read_data(editor, call, name_in(at), &data))
            text_add(&choice, "(%s) == %s ? %s : ", value, at->text, write_copy(editor, &data));
        text_free(&data);
    }
    adapt_replace(
        &editor->adaptation, name,
        string_format("%s(%s) == \"\" ? \"/dev/null\" : (%s)", text_string(&choice), value, value));
}

static void redirect_memory_file(struct editor *editor, const struct token *call)
{
    struct span name = {call + 2, token_end_of_item(call + 2) - 1};
    struct text data = {0};
    if (name.first != name.last || !is_string(name.first))
        redirect_by_value(editor, call, name);
    else if (string_ends_with(name_in(name.first), INTEL_MARK))
        convert_intel_file(editor, call);
    else if (read_data(editor, call, name_in(name.first), &data))
        adapt_replace(&editor->adaptation, name, write_copy(editor, &data));
    text_free(&data);
}

static bool starts_statement(const struct token *at)
{
    return token_is_any(at - 1, "; ) begin end else endcase initial") ||
           (token_is(at - 2, ":") && token_is(at - 3, "begin")) ||
           token_is_any(at, "$display $write $strobe $finish $stop $error $fatal $warning $info");
}

static void add_black_box(struct text *text, const struct node *module, const char *name)
{
    static const char *const directions[] = {
        [PORT_INPUT] = "input", [PORT_OUTPUT] = "output", [PORT_INOUT] = "inout"};
    struct text ports = {0}, parameters = {0};
    for (const struct node *it = module->first; it; it = it->next) {
        if (it->kind == NODE_VARIABLE && it->is_constant)
            text_add(&parameters, "parameter %s = 0; ", it->name);
        else if (it->kind == NODE_VARIABLE && it->port != PORT_NONE)
            text_add_item(&ports, string_format("%s [%d:0] %s", directions[it->port],
                                                it->type->width - 1, it->name));
    }
    text_add(text, "module %s (%s); %sendmodule\n", name, text_string(&ports),
             text_string(&parameters));
}

struct text yosys_text_declare_parts(const struct plan *plan, const struct design_tree *tree)
{
    struct text text = {0};
    struct name_set declared = {0};
    FOR_EACH_NODE (it, tree->root) {
        const struct node *module =
            it->kind == NODE_INSTANCE && it->at && token_is(it->at + 1, "[") ? it->target : NULL;
        const struct module *source =
            module && module->at ? plan_module(plan, module->at->text) : NULL;
        if (source && plan_kind_of(plan, source) == SOURCE_STAND_IN &&
            name_set_add_new(&declared, source->name))
            add_black_box(&text, module, source->name);
    }
    return text;
}

/* The text has been preprocessed, and yosys is to number the lines of its one file. */
static void blank_directives(struct text *text)
{
    for (char *line = text->data; *line;) {
        char *start = line + strspn(line, " \t"), *end = start + strcspn(start, "\n");
        if (*start == '`' && !string_starts_with(start, "`default_nettype"))
            memset(start, ' ', (size_t)(end - start));
        line = *end ? end + 1 : end;
    }
}

struct text yosys_text_make(struct plan *plan, const struct text *adapted,
                            const struct design_tree *tree)
{
    struct editor editor = {plan, tree, {adapted->data}};
    struct words paths = {0};
    WORDS_ADD(&paths, "design.v");
    tokens_read(&editor.tokens, adapted->data, &paths);
    adapt_propose(&editor.adaptation, ALWAYS, "%s", "");
    for (const struct token *at = tokens_first(&editor.tokens); at->kind != TOKEN_END; at++) {
        const struct token *after = token_is(at + 1, "(") ? token_after(at + 1) : at + 1;
        if (token_is_any(at, "$readmemh $readmemb") && token_is(at + 1, "("))
            redirect_memory_file(&editor, at);
        /* yosys refuses a latch in always_comb, even one that nothing reads. */
        else if (token_is_any(at, "always_comb always_latch"))
            adapt_replace(&editor.adaptation, (struct span){at, at}, "always @*");
        else if (*at->text == '$' && token_is(after, ";") && starts_statement(at))
            adapt_replace(&editor.adaptation, (struct span){at, after}, "begin end");
    }
    struct text text = adapt_apply(&editor.adaptation);
    blank_directives(&text);
    text_replace(&text, "pragma translate_", "synthesis translate_");
    return text;
}
