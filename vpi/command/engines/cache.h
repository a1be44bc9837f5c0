/* The cache keeps each build under the hash of its inputs. A file is put in place by a rename, so
 * an interrupted or concurrent build leaves no partial file. */
#pragma once

#include "base/error.h"

/* Returns the cache's path for a recipe, which is the text of all that a build depends on. If the
 * cache cannot be written, the path is in the folder `otherwise`. */
char *cache_path(const struct text *recipe, const char *extension, const char *otherwise);
/* Returns whether the file exists with a valid checksum, and marks it as recently used.
 * `contents` may be NULL. */
bool cache_read(const char *path, struct text *contents);
/* Both evict the least recently used files if the cache is too large. */
bool cache_write(const char *path, const struct text *contents, struct error *error);
bool cache_copy(const char *path, const char *built, struct error *error);
