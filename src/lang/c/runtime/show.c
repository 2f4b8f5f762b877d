/* Shows what a function gave, as a case would write it. Nothing that a program hands back is trusted. */

#include "runtime.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST = 2000, MOST_NODES = 100000, DEEPEST = 200, LONGEST_STRING = 1 << 20 };

sigjmp_buf *grader_guard;

/* What does not fit is still told apart, by its hash. */
static char shown[LONGEST + 1];
static size_t shown_length, nodes_shown;
static uint32_t shown_hash;

static void show(const struct grader_type *type, const char *place, int depth);

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...)
{
    char piece[64];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    for (const char *next = piece; *next != '\0'; next++, shown_length++) {
        shown_hash = (shown_hash ^ (unsigned char)*next) * 16777619U;
        if (shown_length < LONGEST) {
            shown[shown_length] = *next;
        }
    }
}

/* Not with `memcpy`, which the sanitizer watches: this look is none of the program's doing. */
static void fetch(void *value, const volatile char *place, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((char *)value)[i] = place[i];
    }
}

static const char *pointer_at(const char *place)
{
    const char *pointer = NULL;

    fetch(&pointer, place, sizeof pointer);
    return pointer;
}

static int is_filled_with(const volatile char *place, size_t size, int byte)
{
    while (size > 0 && (unsigned char)place[size - 1] == byte) {
        size--;
    }
    return size == 0;
}

static void show_character(unsigned char character, char quote)
{
    static const char SPECIAL[] = "\n\t\r\\", LETTERS[] = "ntr\\";

    if (character == (unsigned char)quote) {
        say("\\%c", quote);
    } else if (character != '\0' && strchr(SPECIAL, character) != NULL) {
        say("\\%c", LETTERS[strchr(SPECIAL, character) - SPECIAL]);
    } else if (character < ' ' || character == 0x7F) {
        say(character == '\0' ? "\\0" : "\\%03o", character);
    } else {
        say("%c", character);
    }
}

static void show_string(const volatile char *text, size_t room)
{
    size_t at = 0;

    /* A bad pointer is found out before anything is said. */
    (void)text[0];
    say("\"");
    for (; at < room && text[at] != '\0' && (unsigned char)text[at] != grader_unset; at++) {
        show_character((unsigned char)text[at], '"');
    }
    say(at < room && text[at] != '\0' ? "\" with no '\\0' at its end" : "\"");
}

static void show_number(const struct grader_type *type, const char *place)
{
    union {
        unsigned long long whole;
        float single;
        double real;
        long double extended;
    } value;
    int unused_bits = type->size > 0 && type->size < sizeof value.whole ? 8 * (int)(sizeof value.whole - type->size) : 0;
    char digits[48];

    memset(&value, 0, sizeof value);
    fetch(&value, place, type->size < sizeof value ? type->size : sizeof value);
    if (grader_unset != 0 && type->size >= sizeof(int) && is_filled_with(place, type->size, grader_unset)) {
        say("a value that was never set");
    } else if (type->kind == GRADER_BOOL) {
        say(value.whole != 0 ? "true" : "false");
    } else if (type->kind == GRADER_CHAR) {
        say("'");
        show_character((unsigned char)value.whole, '\'');
        say("'");
    } else if (type->kind == GRADER_SIGNED) {
        say("%lld", (long long)(value.whole << unused_bits) >> unused_bits);
    } else if (type->kind == GRADER_UNSIGNED) {
        say("%llu", value.whole);
    } else {
        int is_single = type->size == sizeof(float);
        double real = is_single ? value.single : type->size == sizeof(double) ? value.real : (double)value.extended;

        /* The last digits depend on the order of the sums, which is the student's to choose. */
        snprintf(digits, sizeof digits, "%.*g", is_single ? 6 : 12, real);
        say("%s%s", digits, strpbrk(digits, ".en") == NULL ? ".0" : "");
    }
}

static void show_items(const struct grader_type *item, const char *place, size_t count, size_t zeros, int depth)
{
    say("{");
    for (size_t i = 0; i < count && nodes_shown++ < MOST_NODES; i++) {
        say("%s", i == 0 ? "" : ", ");
        show(item, place + i * item->size, depth + 1);
    }
    if (zeros > 0) {
        say("%s%zu zero%s", count > 0 ? ", and " : "", zeros, zeros > 1 ? "s" : "");
    }
    say("}");
}

/* The first `count` of them. A tree's leaf is shown without its links. */
static void show_members(const struct grader_type *type, const char *place, int count, int depth)
{
    int is_leaf = 1;

    for (int i = type->values; i < count; i++) {
        is_leaf &= pointer_at(place + type->members[i].offset) == NULL;
    }
    say("{");
    for (int i = 0; i < (is_leaf ? type->values : count); i++) {
        say("%s", i == 0 ? "" : ", ");
        show(&grader_types[type->members[i].type], place + type->members[i].offset, depth + 1);
    }
    say("}");
}

static void show_values(const struct grader_type *node, const char *place, int depth)
{
    if (node->values == 1) {
        show(&grader_types[node->members->type], place + node->members->offset, depth + 1);
    } else {
        show_members(node, place, node->values, depth);
    }
}

/* Says what is wrong with a pointer that must not be followed. */
static int is_unusable(const char *pointer)
{
    const struct grader_block *block = grader_block_at(pointer);

    if (block != NULL && block->is_freed) {
        say("freed memory");
    } else if (grader_unset != 0 && is_filled_with((const char *)&pointer, sizeof pointer, grader_unset)) {
        say("a pointer that was never set");
    } else {
        return 0;
    }
    return 1;
}

static void show_list(const struct grader_type *node, const char *first, int depth)
{
    const struct grader_member *next = &node->members[node->values];
    const char *last = NULL;
    size_t count = 0;

    say("[");
    for (const char *item = first; item != NULL && nodes_shown++ < MOST_NODES; count++) {
        const char *earlier = first;
        size_t at = 0;

        while (at < count && at < LONGEST && earlier != item) {
            earlier = pointer_at(earlier + next->offset);
            at++;
        }
        say("%s", count == 0 ? "" : ", ");
        if (at < count && earlier == item) {
            say("and round again to item %zu", at + 1);
            break;
        }
        if (is_unusable(item)) {
            break;
        }
        show_values(node, item, depth);
        if (node->back_links > 0 && last != NULL && pointer_at(item + next[1].offset) != last) {
            say(" with a wrong link back");
        }
        last = item;
        item = pointer_at(item + next->offset);
    }
    say("]");
}

/* How many of the first `count` items are left, without those at the end that are filled with this byte. */
static size_t without_last(const struct grader_type *item, const char *first, size_t count, int byte)
{
    while (count > 0 && is_filled_with(first + (count - 1) * item->size, item->size, byte)) {
        count--;
    }
    return count;
}

/* How many items the block can hold, with any that were stored in the spare room after it. */
static size_t items_stored(const struct grader_type *item, const struct grader_block *block)
{
    size_t fit = block->size / item->size;
    size_t stored = without_last(item, block->start, (block->size + SPARE) / item->size, grader_unset);

    return block->room == block->size && stored > fit ? stored : fit;
}

/*
 * Where nothing says how many there are, the block does. A program may take more room than it fills, and with `calloc`
 * that room looks like zeros that were meant. So those are counted, as in "{1, 2, and 8 zeros}".
 */
static void show_block(const struct grader_type *item, const struct grader_block *block, int depth)
{
    size_t count = item->size == 0 ? 0 : block->size / item->size, before_zeros;

    if (block->given || item->size == 0) {
        show_items(item, block->start, count, 0, depth);
        return;
    }
    /* Just one item too many comes of a loop that goes too far. More come of a block that is too small. */
    if (block->size % item->size != 0 || items_stored(item, block) > count + 1) {
        count = items_stored(item, block);
    }
    count = without_last(item, block->start, count, grader_unset);
    before_zeros = without_last(item, block->start, count, 0);
    if (count <= 1 && item->kind == GRADER_STRUCT) {
        show(item, block->start, depth + 1);
    } else if (block->is_zeroed && depth == 0 && item->kind != GRADER_STRUCT) {
        show_items(item, block->start, before_zeros, count - before_zeros, depth);
    } else {
        show_items(item, block->start, count, 0, depth);
    }
}

static void show_pointer(const struct grader_type *target, const char *pointer, long count, int depth)
{
    const struct grader_block *block = grader_block_at(pointer);

    if (count == 0 && target->kind != GRADER_CHAR) {
        say("{}");
    } else if (pointer == NULL) {
        say(target->links == 1 ? "[]" : "NULL");
    } else if (is_unusable(pointer)) {
        return;
    } else if (target->kind == GRADER_HIDDEN) {
        say("a pointer");
    } else if (target->kind == GRADER_CHAR && (block == NULL || !block->is_single)) {
        show_string(pointer, count < 0 ? LONGEST_STRING : (size_t)count);
        say("%s", depth > 0 && block != NULL && block->given == GRADER_LENT ? " (not copied)" : "");
    } else if (count > 0) {
        show_items(target, pointer, (size_t)count, 0, depth);
    } else if (target->links == 1) {
        show_list(target, pointer, depth);
    } else if (block == NULL || block->is_single || target->links > 1) {
        show(target, pointer, depth + 1);
    } else {
        show_block(target, block, depth);
    }
}

static void show(const struct grader_type *type, const char *place, int depth)
{
    const struct grader_type *target = &grader_types[type->target];

    if (depth > DEEPEST || nodes_shown++ > MOST_NODES) {
        say("...");
        nodes_shown = MOST_NODES + 1;
    } else if (type->kind == GRADER_POINTER || type->kind == GRADER_POINTER_TO_CONST) {
        show_pointer(target, pointer_at(place), -1, depth);
    } else if (type->kind == GRADER_STRUCT) {
        show_members(type, place, type->values + type->links, depth);
    } else if (type->kind == GRADER_HIDDEN) {
        say("a value");
    } else if (type->kind != GRADER_ARRAY && type->kind != GRADER_ROW) {
        show_number(type, place);
    } else if (target->kind == GRADER_CHAR && type->kind == GRADER_ARRAY) {
        show_string(place, type->size);
    } else {
        size_t count = target->size == 0 ? 0 : type->size / target->size;

        /* Most of a global array is unused, and C lets zeros at the end be left out. */
        if (depth == 0 && count > 1) {
            count = 1 + without_last(target, place + target->size, count - 1, 0);
        }
        show_items(target, place, count, 0, depth);
    }
}

static void show_in_order(const struct grader_type *node, const char *root, int depth)
{
    const struct grader_member *left = &node->members[node->values];

    if (root == NULL || is_unusable(root) || depth > DEEPEST || nodes_shown++ > MOST_NODES) {
        return;
    }
    show_in_order(node, pointer_at(root + left[0].offset), depth + 1);
    say("%s", shown_length > 1 ? ", " : "");
    show_values(node, root, depth);
    show_in_order(node, pointer_at(root + left[1].offset), depth + 1);
}

static void show_guarded(int type, const void *value, long count)
{
    const struct grader_type *target = &grader_types[grader_types[type].target];
    sigjmp_buf guard;

    shown_length = nodes_shown = shown_hash = 0;
    grader_guard = &guard;
    if (sigsetjmp(guard, 1) != 0) {
        say("a bad pointer");
    } else if (count == GRADER_IN_ORDER && target->links == 2) {
        say("[");
        show_in_order(target, pointer_at(value), 0);
        say("]");
    } else if (count < 0) {
        show(&grader_types[type], value, 0);
    } else {
        show_pointer(target, pointer_at(value), count, 0);
    }
    grader_guard = NULL;
}

long grader_length(int type, const void *array, long told)
{
    const struct grader_type *item = &grader_types[grader_types[type].target];
    const struct grader_block *block = grader_block_at(array);

    if (array == NULL) {
        return told == 0 ? 0 : -1;
    }
    if (block == NULL || block->given || block->is_freed || item->size == 0 || told < 0) {
        return -1;
    }
    return (size_t)told <= items_stored(item, block) ? told : -1;
}

unsigned grader_hash(int type, const void *value)
{
    show_guarded(type, value, -1);
    return shown_hash;
}

void grader_show(const char *label, const char *name, int type, const void *value, long count)
{
    static char line[2 * LONGEST];
    char more[64] = "";

    if (value != NULL) {
        show_guarded(type, value, count);
    } else {
        shown_length = 0;
        say("it was");
    }
    shown[shown_length < LONGEST ? shown_length : LONGEST] = '\0';
    if (shown_length > LONGEST) {
        snprintf(more, sizeof more, "... (%zu characters, checksum %08x)", shown_length, (unsigned)shown_hash);
    }
    if (name == NULL) {
        snprintf(line, sizeof line, "%.1000s gave %s%s", label, shown, more);
    } else {
        snprintf(line, sizeof line, "%.1000s left %.100s as %s%s", label, name, shown, more);
    }
    grader_tell('r', line);
}
