#include "command/guards/selects.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* What the tree has at one token, in all the copies of its module. */
struct mark {
    const struct node *name; /* a reference, or a parameter's value that is selected from */
    enum access access;
    bool is_declaration, varies, has_effect;
    bool is_out_of_range; /* a constant index, of which Verilator has warned */
};

struct survey {
    const struct token *first;
    struct mark *marks;
    struct name_set constants; /* the names that are a genvar or have a constant value, anywhere */
};

static struct mark *mark_at(const struct survey *survey, const struct token *at)
{
    return &survey->marks[at - survey->first];
}

static void mark_node(struct survey *survey, const struct node *node)
{
    struct mark *mark = mark_at(survey, node->at);
    bool is_reference = node->kind == NODE_REFERENCE && token_is_name(node->at);
    if (node->kind == NODE_VARIABLE && (node->first || token_is(node->at - 1, "genvar")))
        name_set_add(&survey->constants, node->name)->value = (struct node *)node;
    mark->is_declaration |= node->kind == NODE_VARIABLE;
    bool is_parameter = node->kind == NODE_CONSTANT && node->parent->kind == NODE_BITS &&
                        node == node->parent->first && token_is_name(node->at);
    if (is_reference || is_parameter) {
        mark->name = node;
        /* `m[i] += 1` reads and writes. */
        if (mark->access != ACCESS_WRITE)
            mark->access = node_access(node);
    }
    mark->varies |= is_reference && !(node->target && node->target->is_constant);
    if (node->kind == NODE_OPAQUE || node->kind == NODE_SERVICE ||
        (node->kind == NODE_CALL && node_has_effect(node)))
        mark->has_effect = true;
}

static struct survey make_survey(const struct design_tree *tree)
{
    struct survey survey = {tree->tokens.items,
                            memory_zeroed((size_t)tree->tokens.count, sizeof *survey.marks)};
    FOR_EACH_NODE (it, tree->root)
        if (it->at && !string_ends_with(it->what, "dtype"))
            mark_node(&survey, it);
    for (const struct warning *it = tree->warnings; it < tree->warnings + tree->warning_count; it++)
        if (it->at && strcmp(it->code, "SELRANGE") == 0)
            mark_at(&survey, it->at)->is_out_of_range = true;
    return survey;
}

/* The colon that belongs to no `?`, or NULL. */
static const struct token *find_colon(const struct token *open)
{
    int questions = 0;
    for (const struct token *at = open + 1; at < open + open->to_partner; at = token_after(at)) {
        if (token_is(at, ":") && questions == 0)
            return at;
        if (token_is(at, "?"))
            questions++;
        else if (token_is(at, ":"))
            questions--;
    }
    return NULL;
}

/* A name that the tree lacks may still vary: Verilator drops an index's upper bits, and with them
 * the `a` of m[{a, 3'b0}]. But the target of a continuous assignment has a constant index. */
static struct index read_index(const struct survey *survey, const struct token *open,
                               bool is_constant_target)
{
    const struct token *close = open + open->to_partner, *colon = find_colon(open);
    struct index it = {.open = open, .form = ONE_INDEX, .a = {open + 1, close - 1}};
    it.needs_guard = mark_at(survey, open)->is_out_of_range;
    if (colon) {
        if (token_is_any(colon - 1, "+ -"))
            it.form = token_is(colon - 1, "+") ? UP_FROM : DOWN_FROM;
        else
            it.form = BETWEEN;
        it.a.last = colon - (it.form == BETWEEN ? 1 : 2);
        it.b = (struct span){colon + 1, close - 1};
    }
    for (const struct token *at = it.a.first; at <= it.a.last && it.form != BETWEEN; at++) {
        const struct mark *mark = mark_at(survey, at);
        it.has_effect |= mark->has_effect || token_is_any(at, "++ --");
        bool may_vary = !is_constant_target && token_is_name(at) &&
                        !name_set_find(&survey->constants, at->text);
        it.needs_guard |= mark->varies || may_vary || it.has_effect;
    }
    return it;
}

static const struct type vector = {TYPE_VECTOR}, opaque = {TYPE_OPAQUE};

static const struct type *type_of_element(const struct type *whole)
{
    return whole->element ? whole->element : &vector;
}

static const struct type *type_of_member(const struct type *whole, const char *name)
{
    for (const struct node *it = whole->members; it; it = it->next)
        if (strcmp(it->name, name) == 0)
            return it->type;
    return &opaque;
}

const struct token *path_start(const struct token *last)
{
    for (const struct token *at = last;; at -= 2) {
        while (token_is(at, "]") && at->to_partner)
            at += at->to_partner - 1;
        if (!token_is_any(at - 1, ". ::"))
            return at;
    }
}

/* Follows the brackets and members after a name, and its type with them. */
static struct select read_select(const struct survey *survey, const struct token *name)
{
    const struct mark *mark = mark_at(survey, name);
    const struct node *named =
        mark->name ? mark->name : name_set_find(&survey->constants, name->text)->value;
    const struct type *type = named->type;
    bool is_constant_target =
        mark->name && mark->access != ACCESS_READ && !node_is_procedural(mark->name);
    struct select it = {.whole = {path_start(name), name},
                        .name = mark->name,
                        .access = mark->name ? mark->access : ACCESS_READ,
                        .is_two_state = mark->varies && type->is_two_state};
    for (const struct token *at = name + 1;; at = it.whole.last + 1) {
        if (token_is(at, ".") && token_is_name(at + 1)) {
            type = type_of_member(type, at[1].text);
            it.whole.last = at + 1;
        } else if (token_is(at, "[") && at->to_partner > 1) {
            struct index index = read_index(survey, at, is_constant_target);
            bool is_slice = type->kind == TYPE_ARRAY && index.form != ONE_INDEX;
            index.is_of_fixed_size = type->kind != TYPE_OPAQUE && !is_slice;
            /* Verilator's warning misses some constant indices of other ranges than [n:0]. */
            index.needs_guard |= type->kind == TYPE_VECTOR && type->right && !is_constant_target;
            index.needs_guard &= index.is_of_fixed_size;
            type = index.is_of_fixed_size ? type_of_element(type) : &opaque;
            GROW(it.indices, it.index_count);
            it.indices[it.index_count++] = index;
            it.whole.last = at + at->to_partner;
        } else {
            it.is_bits = type->kind == TYPE_VECTOR;
            return it;
        }
    }
}

struct selects selects_list(const struct design_tree *tree)
{
    struct survey survey = make_survey(tree);
    struct selects selects = {0};
    for (const struct token *at = tokens_first(&tree->tokens); at->kind != TOKEN_END; at++) {
        const struct mark *mark = mark_at(&survey, at);
        if (!token_is_name(at) || !token_is_any(at + 1, "[ ."))
            continue;
        bool is_folded = name_set_find(&survey.constants, at->text) && !mark->is_declaration &&
                         !token_is_assigned(at) && !token_is(at - 1, ".");
        if (!mark->name && !is_folded)
            continue;
        struct select select = read_select(&survey, at);
        bool needs_guard = false;
        for (int i = 0; i < select.index_count; i++)
            needs_guard |= select.indices[i].needs_guard;
        if (needs_guard) {
            GROW(selects.items, selects.count);
            selects.items[selects.count++] = select;
        }
    }
    return selects;
}
