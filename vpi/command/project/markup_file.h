/* The XML, YAML and JSON of vendors' tools, read through expat and libyaml. */
#pragma once

#include <yaml.h>

#include "base/error.h"

/* `attributes` has names and values in turn, and ends in NULL. `text` is what the element holds
 * before any other element. */
typedef void xml_visitor(void *context, const char *element, const char **attributes,
                         const char *text);
bool xml_visit(const char *path, const struct text *text, xml_visitor *visit, void *context,
               struct error *error);
/* "" if there is none of that name. */
const char *xml_attribute(const char **attributes, const char *name);

/* The caller deletes the document. JSON is YAML too. */
bool yaml_load(yaml_document_t *document, const char *path, const struct text *text,
               struct error *error);
/* These accept a NULL node, and give NULL or "" if the node has no such part. */
yaml_node_t *yaml_child(yaml_document_t *document, const yaml_node_t *map, const char *key);
yaml_node_t *yaml_item(yaml_document_t *document, const yaml_node_t *list, int index);
const char *yaml_scalar(const yaml_node_t *node);
