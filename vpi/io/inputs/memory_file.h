/* The files that fill memories. The format follows from who reads a file, never from its name. */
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

    /* What the file turned out to hold. A vendor's format leaves no word out: those are 0. */
    int64_t count;
    size_t reached; /* the bytes of the text that have been read, as `put` is called */
    bool has_too_few, has_too_many, has_wider_words;
};

/* `path` is for messages. */
bool memory_file_load(struct memory_load *load, const char *path, const char *text,
                      struct error *error);
