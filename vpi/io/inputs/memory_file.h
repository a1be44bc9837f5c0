/* Reads the files that fill memories: those of $readmem, Quartus's .mif and Intel HEX, and Xilinx's
 * .coe. The task or the part that reads a file decides its format; the file's name never does. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum memory_format {
    MEMORY_HEX,    /* $readmemh */
    MEMORY_BINARY, /* $readmemb */
    MEMORY_INTEL,  /* Quartus: a .mif, or Intel HEX */
    MEMORY_COE,    /* Xilinx */
};

struct memory_load {
    enum memory_format format;
    int width;
    int64_t first, last; /* the addresses to fill, which may run downwards */
    /* Gets one of 0, 1, x and z for each bit of the word, top bit first. */
    void (*put)(void *context, int64_t address, const char *digits);
    void *context;
    bool has_rows; /* the memory has several dimensions */

    /* What the file turned out to hold. Only a $readmem file can have too few words. */
    int64_t count;
    size_t reached; /* the bytes of the text that have been read, as `put` is called */
    bool has_too_few, has_too_many, has_wider_words;
};

/* `path` is for messages. */
bool memory_file_load(struct memory_load *load, const char *path, const char *text,
                      struct error *error);
