#include "io/inputs/memory_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

static const char blanks[] = " \t\f\r\n", hex_digits[] = "0123456789abcdef";

struct reader {
    struct memory_load *load;
    const char *path;
    char *text; /* in lower case, with comments blanked */
    const char *at;
    char *word; /* the bits of the word that was read last, as digits */
    struct error *error;
};

/* Sets the error to say what was expected at the reader's place, and returns false. */
static bool refuse(const struct reader *reader, const char *expected)
{
    const char *end = reader->at + strspn(reader->at, blanks);
    int line = 1, length = (int)min64((int64_t)strcspn(end, blanks), 20);
    while (!length && end > reader->text && strchr(blanks, end[-1]))
        end--;
    for (const char *at = reader->text; at < end; at++)
        if (*at == '\n')
            line++;
    if (!length)
        return FAIL(reader->error, "%s:%d: the file is cut short: expected %s", reader->path, line,
                    expected);
    return FAIL(reader->error, "%s:%d: expected %s, not \"%.*s\"", reader->path, line, expected,
                length, end);
}

/* The opening must be as long as the closing. A comment that is never closed has no length, so it
 * is read, and refused. */
static size_t block_comment_length(const char *at, const char *closing)
{
    const char *end = strstr(at + strlen(closing), closing);
    return end ? (size_t)(end - at) + strlen(closing) : 0;
}

/* The length of the comment that starts here, or 0. */
static size_t comment_length(const char *at, enum memory_format format, bool starts_line)
{
    if (format == MEMORY_COE) {
        /* A semicolon alone on a line ends the values, and starts no comment. */
        bool is_comment =
            *at == ';' && starts_line && isgraph((unsigned char)at[1 + strspn(at + 1, " \t")]);
        return is_comment ? strcspn(at, "\r\n") : 0;
    }
    if (format == MEMORY_INTEL && *at == '%')
        return block_comment_length(at, "%");
    if (at[0] == '/' && at[1] == '*')
        return block_comment_length(at, "*/");
    char sign = format == MEMORY_INTEL ? '-' : '/';
    return at[0] == sign && at[1] == sign ? strcspn(at, "\r\n") : 0;
}

static void blank_comments(char *text, enum memory_format format)
{
    bool starts_line = true;
    for (char *at = text; *at; at++) {
        for (size_t i = comment_length(at, format, starts_line); i-- > 0;)
            at[i] = at[i] == '\n' ? '\n' : ' ';
        *at = (char)tolower((unsigned char)*at);
        starts_line = *at == '\n' || (starts_line && isspace((unsigned char)*at));
    }
}

static void skip_blanks(struct reader *reader)
{
    reader->at += strspn(reader->at, blanks);
}

static bool take(struct reader *reader, const char *symbol)
{
    skip_blanks(reader);
    if (!string_starts_with(reader->at, symbol))
        return false;
    reader->at += strlen(symbol);
    return true;
}

static bool is_at_end(struct reader *reader)
{
    skip_blanks(reader);
    return *reader->at == '\0';
}

static bool take_number(struct reader *reader, int radix, long long *number)
{
    char *end;
    errno = 0;
    *number = strtoll(reader->at, &end, radix);
    if (end == reader->at || errno)
        return false;
    reader->at = end;
    return true;
}

/* Digits of a radix that is a power of two may make a word of any width. */
static void decode_word(struct reader *reader, const char *digits, size_t count, int bits_a_digit)
{
    int bit = reader->load->width;
    memset(reader->word, '0', (size_t)bit);
    while (count-- > 0) {
        char digit = digits[count];
        if (digit == '_')
            continue;
        int value = digit <= '9' ? digit - '0' : digit - 'a' + 10;
        bool is_x_or_z = digit > 'f';
        if (bit == 0 && digit != '0')
            reader->load->has_wider_words = true;
        for (int i = 0; i < bits_a_digit && bit > 0; i++)
            reader->word[--bit] = (char)(is_x_or_z ? digit : '0' + (value >> i & 1));
    }
}

static bool take_word(struct reader *reader, int radix)
{
    static const char *const digits_of[] = {
        [2] = "01xz_", [8] = "01234567xz_", [16] = "0123456789abcdefxz_"};
    skip_blanks(reader);
    long long number;
    if (radix == 10) {
        if (!take_number(reader, radix, &number))
            return false;
        for (int bit = 0, width = reader->load->width; bit < width; bit++)
            reader->word[width - 1 - bit] = (uint64_t)number >> min64(bit, 63) & 1 ? '1' : '0';
        return true;
    }
    size_t count = strspn(reader->at, digits_of[radix]);
    if (count == 0 || isalnum((unsigned char)reader->at[count]))
        return false;
    int bits_a_digit = __builtin_ctz((unsigned)radix); /* its logarithm to base 2 */
    decode_word(reader, reader->at, count, bits_a_digit);
    reader->at += count;
    return true;
}

static bool holds(const struct memory_load *load, int64_t address)
{
    return address >= min64(load->first, load->last) && address <= max64(load->first, load->last);
}

static int64_t size_of(const struct memory_load *load)
{
    return llabs(load->last - load->first) + 1;
}

/* False if the memory has no such address. */
static bool put_word(struct reader *reader, int64_t address)
{
    struct memory_load *load = reader->load;
    load->reached = (size_t)(reader->at - reader->text);
    if (!holds(load, address)) {
        load->has_too_many = true;
        return false;
    }
    load->put(load->context, address, reader->word);
    load->count++;
    return true;
}

static bool take_address(struct reader *reader, long long *address)
{
    skip_blanks(reader);
    const char *start = reader->at;
    for (*address = 0; isxdigit((unsigned char)*reader->at) || *reader->at == '_'; reader->at++)
        if (*reader->at != '_' && *address < INT64_MAX / 16)
            *address = 16 * *address + (strchr(hex_digits, *reader->at) - hex_digits);
    return reader->at > start;
}

/* Reads a file for $readmemh or $readmemb. As the standard says, reading stops at the first word
 * for which there is no room. */
static bool read_plain(struct reader *reader)
{
    struct memory_load *load = reader->load;
    bool is_hex = load->format == MEMORY_HEX, has_addresses = false;
    for (long long address = load->first; !is_at_end(reader) && !load->has_too_many;) {
        const char *start = reader->at;
        if (take(reader, "@")) {
            has_addresses = true;
            bool is_address =
                take_address(reader, &address) && (load->count || holds(load, address));
            if (is_address && !(load->has_rows && address))
                continue;
            reader->at = start;
            return refuse(reader, is_address ? "no address, as the memory has several dimensions "
                                               "(the standard counts rows, and simulators words)"
                                             : "an address that the memory has");
        }
        if (!take_word(reader, is_hex ? 16 : 2))
            return refuse(reader, is_hex ? "a word in hex" : "a word in binary");
        if (put_word(reader, address))
            address += load->first <= load->last ? 1 : -1;
    }
    load->has_too_few = !has_addresses && load->count < size_of(load);
    return load->count || refuse(reader, "a word");
}

/* What follows "key =", or the end. */
static const char *setting(const struct reader *reader, const char *key)
{
    const char *at = strstr(reader->text, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), " \t\r\n=")
              : reader->text + strlen(reader->text);
}

static int radix_named(const char *name)
{
    if (string_starts_with(name, "bin"))
        return 2;
    if (string_starts_with(name, "oct"))
        return 8;
    if (string_starts_with(name, "dec") || string_starts_with(name, "uns"))
        return 10;
    return 16;
}

/* "address : word word;" or "[first..last] : word word;", in which the words repeat. */
static bool read_mif_entry(struct reader *reader, int address_radix, int radix)
{
    long long address, last = INT32_MAX;
    bool is_range = take(reader, "[");
    bool has_address = take_number(reader, address_radix, &address) && address >= 0;
    if (has_address && is_range)
        has_address =
            take(reader, "..") && take_number(reader, address_radix, &last) && take(reader, "]");
    if (!has_address || !take(reader, ":"))
        return refuse(reader, "an address and a colon, or END");
    if (last < address)
        return refuse(reader, "a range that starts at its lower address");
    const char *words = reader->at;
    for (bool fits = true;; reader->at = words) {
        if (!take_word(reader, radix))
            return refuse(reader, "a value");
        do {
            if (fits)
                fits = address <= last && put_word(reader, reader->load->first + address);
            if (fits)
                address++;
        } while (take_word(reader, radix));
        if (!is_range || !fits)
            return take(reader, ";") || refuse(reader, "a value or a semicolon");
    }
}

static bool read_mif(struct reader *reader)
{
    int address_radix = radix_named(setting(reader, "address_radix"));
    int radix = radix_named(setting(reader, "data_radix"));
    reader->at = setting(reader, "content");
    if (!take(reader, "begin"))
        return refuse(reader, "CONTENT BEGIN, or a record of Intel HEX");
    /* END starts with a hex digit, so it is tried first. */
    while (!take(reader, "end"))
        if (!read_mif_entry(reader, address_radix, radix))
            return false;
    return true;
}

/* Xilinx's tools forgive a missing last semicolon, so only a memory left unfilled shows a cut. */
static bool read_coe(struct reader *reader)
{
    reader->at = setting(reader, "_radix");
    long radix = strtol(reader->at, NULL, 10);
    if (radix != 2 && radix != 10 && radix != 16)
        return refuse(reader, "memory_initialization_radix = 2, 10 or 16");
    reader->at = setting(reader, "memory_initialization_vector");
    for (int64_t address = reader->load->first; take_word(reader, (int)radix); take(reader, ","))
        put_word(reader, address++);
    return take(reader, ";") ||
           (is_at_end(reader) && reader->load->count == size_of(reader->load)) ||
           refuse(reader, "a value or a semicolon");
}

static unsigned hex_value(const char *digits, int count)
{
    unsigned value = 0;
    for (int i = 0; i < count; i++)
        value = value << 4 | (unsigned)(strchr(hex_digits, digits[i]) - hex_digits);
    return value;
}

/* A record has a length, an address, a kind, its data and a checksum. In Quartus's use of the
 * format, addresses count words, and a word has whole bytes. */
static bool read_intel_hex(struct reader *reader)
{
    enum { DATA, END_OF_FILE, SEGMENT_ADDRESS, LINEAR_ADDRESS = 4, FRAMING_DIGITS = 10 };
    for (int64_t base = 0; take(reader, ":"); reader->at += strspn(reader->at, hex_digits)) {
        const char *record = reader->at, *data = record + 8;
        size_t length = strspn(record, hex_digits), sum = 0;
        if (length < FRAMING_DIGITS || length != FRAMING_DIGITS + 2 * hex_value(record, 2))
            return refuse(reader, "a whole record");
        for (size_t i = 0; i < length; i += 2)
            sum += hex_value(record + i, 2);
        if (sum % 256 != 0)
            return refuse(reader, "a record whose checksum holds");
        size_t kind = hex_value(record + 6, 2), digits = length - FRAMING_DIGITS;
        size_t word_digits = ((size_t)reader->load->width + 7) / 8 * 2;
        if (digits % word_digits) /* then the whole record is one word */
            word_digits = digits;
        if (kind == END_OF_FILE)
            return true;
        if ((kind == SEGMENT_ADDRESS || kind == LINEAR_ADDRESS) && digits == 4)
            base = (int64_t)hex_value(data, 4) << (kind == SEGMENT_ADDRESS ? 4 : 16);
        int64_t address = reader->load->first + base + hex_value(record + 2, 4);
        for (size_t i = 0; kind == DATA && i < digits; i += word_digits) {
            decode_word(reader, data + i, word_digits, 4);
            put_word(reader, address++);
        }
    }
    return refuse(reader, "a record, up to the last one, :00000001FF");
}

static bool read_words(struct reader *reader)
{
    struct memory_load *load = reader->load;
    if (load->format == MEMORY_HEX || load->format == MEMORY_BINARY)
        return read_plain(reader);
    if (load->format == MEMORY_COE)
        return read_coe(reader);
    /* Quartus sets the words that a file leaves out to 0, which `word` holds at the start. */
    for (int64_t address = load->first; address <= load->last; address++)
        load->put(load->context, address, reader->word);
    skip_blanks(reader);
    return *reader->at == ':' ? read_intel_hex(reader) : read_mif(reader);
}

bool memory_file_load(struct memory_load *load, const char *path, const char *text,
                      struct error *error)
{
    struct reader reader = {
        .load = load, .path = path, .text = memory_copy_string(text), .error = error};
    reader.at = reader.text;
    reader.word = string_format("%0*d", load->width, 0);
    blank_comments(reader.text, load->format);
    bool is_read = read_words(&reader);
    free(reader.text);
    free(reader.word);
    return is_read;
}
