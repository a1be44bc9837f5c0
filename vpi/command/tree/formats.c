/* Reads Verilator's tree in either of its formats. Older versions write XML, and newer ones JSON:
 *
 *     <varref loc="c,4,20,4,23" name="clk" dtype_id="1"/>
 *     {"type":"VARREF","name":"clk","loc":"e,4:20,4:23","dtypep":"(G)"}
 *
 * Children are elements in the first, and lists of objects in the second, in the same order. */
#include <expat.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/memory.h"
#include "command/tree/reader.h"

static struct draft *open_draft(struct draft *parent)
{
    struct draft *draft = NEW(struct draft);
    draft->node = (struct node){.what = "", .name = "", .parent = &parent->node};
    if (parent->last_child)
        parent->last_child->node.next = &draft->node;
    else
        parent->node.first = &draft->node;
    parent->last_child = draft;
    return draft;
}

static struct draft *close_draft(struct draft *draft)
{
    return (struct draft *)draft->node.parent;
}

/* Moves past the next number and the character that ends it. */
static int take_number(const char **cursor)
{
    char *end;
    int number = (int)strtol(*cursor, &end, 10);
    *cursor = *end ? end + 1 : end;
    return number;
}

enum field {
    FIELD_NONE,
    FIELD_WHAT,
    FIELD_NAME,
    FIELD_PLACE,
    FIELD_ID,
    FIELD_TYPE,
    FIELD_INNER_TYPE,
    FIELD_TARGET,
    FIELD_SCOPE_PATH,
    FIELD_DIRECTION,
    FIELD_POSITION,
    FIELD_EDGE,
    FIELD_CONSTANT,
    FIELD_SIGNED,
    FIELD_LEFT,
    FIELD_RIGHT,
    FIELD_RANGE,
    FIELD_KEYWORD,
};

/* Each field's keys, in the XML and then in the JSON. */
static const char *const keys[] = {
    [FIELD_WHAT] = "type",
    [FIELD_NAME] = "name",
    [FIELD_PLACE] = "loc",
    [FIELD_ID] = "id addr",
    [FIELD_TYPE] = "dtype_id dtypep",
    [FIELD_INNER_TYPE] = "sub_dtype_id refDTypep",
    [FIELD_TARGET] = "defName modp modVarp",
    [FIELD_SCOPE_PATH] = "dotted",
    [FIELD_DIRECTION] = "dir direction",
    [FIELD_POSITION] = "pinIndex",
    [FIELD_EDGE] = "edgeType",
    [FIELD_CONSTANT] = "param localparam isParam",
    [FIELD_SIGNED] = "signed",
    [FIELD_LEFT] = "left",
    [FIELD_RIGHT] = "right",
    [FIELD_RANGE] = "range",
    [FIELD_KEYWORD] = "keyword",
};

static enum field field_of(const char *key)
{
    static struct word_table fields = {keys, COUNT_OF(keys)};
    return word_table_find(&fields, key, FIELD_NONE);
}

static void set_field(struct draft *draft, enum field field, const char *value)
{
    struct node *node = &draft->node;
    switch (field) {
    case FIELD_WHAT:
        node->what = string_lower_case(memory_copy_string(value));
        break;
    case FIELD_NAME:
        node->name = memory_copy_string(value);
        break;
    case FIELD_PLACE:
        draft->file = (unsigned char)*value;
        value += strcspn(value, "0123456789");
        draft->line = take_number(&value);
        draft->column = take_number(&value);
        break;
    case FIELD_ID:
        draft->id = memory_copy_string(value);
        break;
    case FIELD_TYPE:
        draft->type_id = memory_copy_string(value);
        break;
    case FIELD_INNER_TYPE:
        draft->inner_type_id = memory_copy_string(value);
        break;
    case FIELD_POSITION:
        draft->position = take_number(&value);
        break;
    case FIELD_TARGET:
        draft->target_id = memory_copy_string(value);
        break;
    case FIELD_SCOPE_PATH:
        node->scope_path = *value ? memory_copy_string(value) : NULL;
        break;
    case FIELD_DIRECTION: /* any other word gives PORT_NONE */
        node->port = PORT_INPUT + words_find("input output inout", " ", value, strlen(value));
        break;
    case FIELD_EDGE: /* any other word gives EDGE_ANY */
        node->edge = EDGE_RISING + words_find("pos neg", " ", value, strlen(value));
        break;
    case FIELD_CONSTANT:
        node->is_constant = strcmp(value, "true") == 0;
        break;
    case FIELD_SIGNED:
        draft->type.is_signed = strcmp(value, "true") == 0;
        break;
    case FIELD_LEFT:
        draft->type.left = take_number(&value);
        break;
    case FIELD_RANGE:
        draft->type.left = take_number(&value);
        draft->type.right = take_number(&value);
        break;
    case FIELD_RIGHT:
        draft->type.right = take_number(&value);
        break;
    case FIELD_KEYWORD: /* the JSON wraps a continuous assignment in an always block */
        if (strcmp(value, "cont_assign") == 0)
            node->what = "begin";
        break;
    case FIELD_NONE:
        break;
    }
}

static void on_element(void *context, const char *element, const char **attributes)
{
    struct draft **current = context;
    *current = open_draft(*current);
    set_field(*current, FIELD_WHAT, element);
    for (; *attributes; attributes += 2)
        set_field(*current, field_of(attributes[0]), attributes[1]);
}

static void on_element_end(void *context, const char *element)
{
    (void)element;
    struct draft **current = context;
    *current = close_draft(*current);
}

static bool read_xml(struct draft *current, const struct text *text, struct error *error)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &current);
    XML_SetElementHandler(parser, on_element, on_element_end);
    bool is_read = XML_Parse(parser, text->data, (int)text->length, true) == XML_STATUS_OK;
    if (!is_read)
        error_format(error, "%s", XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    return is_read;
}

/* The JSON lists an `else` even where there is none. */
static void drop_empty_else(struct draft *choice)
{
    struct node *then = choice->node.first ? choice->node.first->next : NULL;
    const struct node *otherwise = then ? then->next : NULL;
    if (strcmp(choice->node.what, "if") == 0 && otherwise && !otherwise->first && !otherwise->next)
        then->next = NULL;
}

/* libyaml reads JSON too. Each branch of an `if` is given a block, as it has in the XML. */
static bool read_json(struct draft *current, const struct text *text, struct error *error)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->data, text->length);
    yaml_event_t event, key = {0};
    while (yaml_parser_parse(&parser, &event) && event.type != YAML_STREAM_END_EVENT) {
        const char *name = (const char *)key.data.scalar.value;
        if (event.type == YAML_SCALAR_EVENT && !name) {
            key = event;
            continue;
        }
        if (event.type == YAML_SCALAR_EVENT) {
            set_field(current, field_of(name), (const char *)event.data.scalar.value);
        } else if (event.type == YAML_MAPPING_START_EVENT) {
            current = open_draft(current);
        } else if (event.type == YAML_SEQUENCE_START_EVENT && name &&
                   words_include("thensp elsesp", name)) {
            current = open_draft(current);
            current->node.what = "branch";
        } else if (event.type == YAML_MAPPING_END_EVENT ||
                   (event.type == YAML_SEQUENCE_END_EVENT &&
                    strcmp(current->node.what, "branch") == 0)) {
            drop_empty_else(current);
            current = close_draft(current);
        }
        yaml_event_delete(&key);
        yaml_event_delete(&event);
    }
    bool is_read = !parser.error;
    if (!is_read)
        error_format(error, "%s", parser.problem);
    yaml_parser_delete(&parser);
    return is_read;
}

/* Verilator writes any byte of a string as it is, or with an escape that the format does not allow.
 * Nothing needs those bytes. */
static void blank_odd_bytes(struct text *text, bool is_xml)
{
    for (char *at = text->data; at < text->data + text->length; at++) {
        bool is_unprintable = (*at < ' ' && *at != '\n') || *at > '~';
        bool is_escape = is_xml ? *at == '&' && at[1] == '#' : *at == '\\';
        if (is_escape && !is_xml && (at[1] == '"' || at[1] == '\\'))
            at++;
        else if (is_unprintable || is_escape)
            *at = '_';
    }
}

struct draft *formats_read(struct text *text, bool is_xml, struct error *error)
{
    struct draft *file = NEW(struct draft);
    file->node.what = "";
    blank_odd_bytes(text, is_xml);
    bool is_read = is_xml ? read_xml(file, text, error) : read_json(file, text, error);
    if (!is_read)
        return NULL;
    FOR_EACH_NODE (it, &file->node)
        if (strcmp(it->what, "netlist") == 0)
            return (struct draft *)it;
    error_format(error, "it has no design");
    return NULL;
}
