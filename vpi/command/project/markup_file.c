#include "command/project/markup_file.h"

#include <expat.h>
#include <string.h>
#include <strings.h>

#include "base/words.h"

/* An element is visited once its text is known. */
struct xml_walk {
    xml_visitor *visit;
    void *context;
    struct words pending; /* its name and its attributes */
    struct text text;
};

static void visit_pending(void *context, const char *unused)
{
    (void)unused;
    struct xml_walk *walk = context;
    if (walk->pending.count)
        walk->visit(walk->context, walk->pending.items[0], (const char **)walk->pending.items + 1,
                    text_string(&walk->text));
    words_free(&walk->pending);
    text_free(&walk->text);
}

static void on_element(void *context, const char *element, const char **attributes)
{
    struct xml_walk *walk = context;
    visit_pending(walk, NULL);
    WORDS_ADD(&walk->pending, element);
    words_add_copies(&walk->pending, attributes);
}

static void on_text(void *context, const char *text, int length)
{
    text_add_bytes(&((struct xml_walk *)context)->text, text, (size_t)length);
}

bool xml_visit(const char *path, const struct text *text, xml_visitor *visit, void *context,
               struct error *error)
{
    struct xml_walk walk = {visit, context};
    /* Gowin declares the version "1", which XML does not have, so that declaration is skipped. */
    const char *start = text_string(text);
    if (string_starts_with(start, "<?xml version=\"1\"") && strchr(start, '>'))
        start = strchr(start, '>') + 1;
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &walk);
    XML_SetElementHandler(parser, on_element, visit_pending);
    XML_SetCharacterDataHandler(parser, on_text);
    bool is_read = XML_Parse(parser, start, (int)strlen(start), true) == XML_STATUS_OK ||
                   FAIL(error, "%s:%lu: %s", path, (unsigned long)XML_GetCurrentLineNumber(parser),
                        XML_ErrorString(XML_GetErrorCode(parser)));
    visit_pending(&walk, NULL);
    XML_ParserFree(parser);
    return is_read;
}

const char *xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcasecmp(*attributes, name) == 0)
            return attributes[1];
    return "";
}

bool yaml_load(yaml_document_t *document, const char *path, const struct text *text,
               struct error *error)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text_string(text), text->length);
    bool is_read = yaml_parser_load(&parser, document) ||
                   FAIL(error, "%s:%zu: %s", path, parser.problem_mark.line + 1, parser.problem);
    yaml_parser_delete(&parser);
    return is_read;
}

yaml_node_t *yaml_child(yaml_document_t *document, const yaml_node_t *map, const char *key)
{
    if (!map || map->type != YAML_MAPPING_NODE)
        return NULL;
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start;
         pair < map->data.mapping.pairs.top; pair++)
        if (strcasecmp(yaml_scalar(yaml_document_get_node(document, pair->key)), key) == 0)
            return yaml_document_get_node(document, pair->value);
    return NULL;
}

yaml_node_t *yaml_item(yaml_document_t *document, const yaml_node_t *list, int index)
{
    return list && list->type == YAML_SEQUENCE_NODE &&
                   index < list->data.sequence.items.top - list->data.sequence.items.start
               ? yaml_document_get_node(document, list->data.sequence.items.start[index])
               : NULL;
}

const char *yaml_scalar(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}
