/* Makes the values that a case writes, such as `{3, 9, 2}`. `calls/literal.rs` has checked them against their types. */

#include "runtime.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A string that may be written to is followed by this much room, as a caller's buffer would be. */
enum { ROOM_IN_A_BUFFER = 1024, HIGH = 0x7E };

struct grader_type *grader_types;
static const char *unmade, *next_argument;
static const long double *next_number;

static void make(const struct grader_type *type, char *place, int given);

const char *grader_call_text(void)
{
    return grader_field('c', 0, NULL);
}

static char peek(void)
{
    while (isspace((unsigned char)*unmade)) {
        unmade++;
    }
    return *unmade;
}

int grader_is_call_of(const char *function)
{
    unmade = grader_call_text();
    peek();
    if (strncmp(unmade, function, strlen(function)) != 0) {
        return 0;
    }
    unmade += strlen(function);
    next_argument = peek() == '(' ? unmade + 1 : NULL;
    return next_argument != NULL;
}

static char next_character(void)
{
    static const char LETTERS[] = "abefnrtv", MEANINGS[] = "\a\b\033\f\n\r\t\v";
    char digits[4] = {0}, *end;
    long code;

    if (*unmade != '\\') {
        return *unmade++;
    }
    unmade++;
    if (*unmade == 'x') {
        code = strtol(unmade + 1, &end, 16);
        unmade = end;
    } else if (*unmade >= '0' && *unmade <= '7') {
        memcpy(digits, unmade, strnlen(unmade, 3));
        code = strtol(digits, &end, 8);
        unmade += end - digits;
    } else {
        code = (unsigned char)(strchr(LETTERS, *unmade) != NULL ? MEANINGS[strchr(LETTERS, *unmade) - LETTERS] : *unmade);
        unmade++;
    }
    return (char)code;
}

/* Gives its length, and writes as much of it as there is room for. */
static size_t make_string(char *place, size_t room)
{
    size_t length = 0;

    for (unmade++; *unmade != '"'; length++) {
        char next = next_character();

        if (length < room) {
            place[length] = next;
        }
    }
    if (length < room) {
        place[length] = '\0';
    }
    unmade++;
    return length;
}

/* Goes past a list's opening or a comma, and says whether an item follows. If none does, it goes past the end. */
static int has_item(void)
{
    if (peek() != '}' && peek() != ']') {
        unmade++;
    }
    if (peek() == '}' || peek() == ']') {
        unmade++;
        return 0;
    }
    return 1;
}

static size_t count_items(void)
{
    const char *start = unmade;
    size_t count = 0;

    for (; has_item(); count++) {
        for (int depth = 0; depth > 0 || strchr(",}]", peek()) == NULL; unmade++) {
            char next = peek();

            depth += (next == '{' || next == '[') - (next == '}' || next == ']');
            if (next == '"' || next == '\'') {
                for (unmade++; *unmade != next;) {
                    next_character();
                }
            }
        }
    }
    unmade = start;
    return count;
}

static void make_number(const struct grader_type *type, char *place)
{
    int is_negative = peek() == '-';
    long double real = 0;
    unsigned long long whole;
    char *end;

    unmade += is_negative || peek() == '+';
    if (peek() == '?') {
        real = *next_number++;
        whole = real < 0 ? (unsigned long long)(long long)real : (unsigned long long)real;
        unmade++;
    } else if (peek() == '\'') {
        unmade++;
        whole = (unsigned long long)next_character();
        real = (long double)(long long)whole;
        unmade++;
    } else {
        whole = peek() == 't' ? 1 : strtoull(unmade, &end, 0);
        real = peek() == 't' || peek() == 'f' ? whole : strtod(unmade, &end);
        unmade += strcspn(unmade, ",)}]");
    }
    real = is_negative ? -real : real;
    whole = type->kind == GRADER_BOOL ? real != 0 : is_negative ? -whole : whole;
    if (type->kind != GRADER_REAL) {
        /* Every processor that the grader runs on puts the low byte first. */
        memcpy(place, &whole, type->size < sizeof whole ? type->size : sizeof whole);
    } else if (type->size == sizeof(float)) {
        memcpy(place, &(float){(float)real}, sizeof(float));
    } else if (type->size == sizeof(double)) {
        memcpy(place, &(double){(double)real}, sizeof(double));
    } else {
        memcpy(place, &real, sizeof real);
    }
}

/* What lies past its end is very low in some cases and very high in others, so that reading it shows either way. */
static struct grader_block *given_block(size_t size, int given, int is_single)
{
    int usual = grader_unset;
    struct grader_block *block;

    grader_unset = grader_number('s') % 2 == 0 ? usual : HIGH;
    block = grader_new_block(size, NULL, 1);
    grader_unset = usual;
    if (block == NULL) {
        grader_end("memory");
    }
    block->given = given;
    block->is_single = is_single;
    return block;
}

static void make_members(const struct grader_type *type, char *place)
{
    for (const struct grader_member *member = type->members; has_item(); member++) {
        char *child;

        make(&grader_types[member->type], place + member->offset, GRADER_HANDED_OVER);
        if (member >= type->members + type->values && type->back_links > 0) {
            memcpy(&child, place + member->offset, sizeof child);
            if (child != NULL) {
                memcpy(child + type->members[type->values + type->links].offset, &place, sizeof place);
            }
        }
    }
}

static void make_list(const struct grader_type *node, char *link)
{
    const struct grader_member *next = &node->members[node->values];

    for (char *last = NULL; has_item(); link = last + next->offset) {
        char *item = given_block(node->size, GRADER_HANDED_OVER, 1)->start;

        if (node->values == 1) {
            make(&grader_types[node->members->type], item + node->members->offset, GRADER_HANDED_OVER);
        } else {
            make_members(node, item);
        }
        if (node->back_links > 0) {
            memcpy(item + next[1].offset, &last, sizeof last);
        }
        memcpy(link, &item, sizeof item);
        last = item;
    }
}

static void make_items(const struct grader_type *item, char *place)
{
    for (; has_item(); place += item->size) {
        make(item, place, GRADER_HANDED_OVER);
    }
}

static void make_pointer(const struct grader_type *type, char *place, int given)
{
    struct grader_type *target = &grader_types[type->target];
    const char *start = unmade;
    char *made = NULL;

    if (peek() == '"') {
        size_t size = make_string(NULL, 0) + 1;
        size_t room = type->kind == GRADER_POINTER && given == GRADER_LENT ? size + ROOM_IN_A_BUFFER : size;

        made = memset(given_block(room, given, 0)->start, grader_unset, room);
        unmade = start;
        make_string(made, size);
    } else if (peek() == '&' || (target->links > 1 && (peek() == '{' || peek() == '['))) {
        unmade += peek() == '&';
        made = given_block(target->size, target->links > 0 ? GRADER_HANDED_OVER : given, 1)->start;
        make(target, made, GRADER_HANDED_OVER);
    } else if (peek() != '{' && peek() != '[') {
        unmade += strcspn(unmade, ",)}]");
    } else if (target->links == 1) {
        make_list(target, place);
        return;
    } else {
        size_t count = count_items();

        if (target->kind == GRADER_ROW && has_item()) {
            target->size = count_items() * grader_types[target->target].size;
        }
        unmade = start;
        made = given_block(count * target->size, given, 0)->start;
        make_items(target, made);
    }
    memcpy(place, &made, sizeof made);
}

static void make(const struct grader_type *type, char *place, int given)
{
    int is_string = peek() == '"';

    if (type->kind == GRADER_POINTER || type->kind == GRADER_POINTER_TO_CONST) {
        make_pointer(type, place, given);
    } else if (type->kind == GRADER_STRUCT) {
        make_members(type, place);
    } else if (type->kind != GRADER_ARRAY && type->kind != GRADER_ROW) {
        make_number(type, place);
    } else if (is_string) {
        make_string(place, type->size);
    } else {
        make_items(&grader_types[type->target], place);
    }
}

void *grader_make(int type, const char *text, const long double *numbers)
{
    char *value = calloc(1, grader_types[type].size + 1);

    if (value == NULL) {
        grader_end("memory");
    }
    unmade = text != NULL ? text : next_argument;
    next_number = numbers;
    make(&grader_types[type], value, GRADER_LENT);
    if (text == NULL) {
        peek();
        next_argument = unmade + 1;
    }
    return value;
}
