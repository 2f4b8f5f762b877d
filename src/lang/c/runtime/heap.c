/*
 * The program's blocks of memory.
 *
 * Where the request asks for it, the heap is watched: each block is followed by spare room, and a freed one is held
 * back. So a memory error spoils no output, and is told as a fault of its own. `run/memory.rs` reads those.
 */

#include "runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef GRADER_SANITIZE
void __asan_poison_memory_region(const volatile void *start, size_t size);
void __asan_unpoison_memory_region(const volatile void *start, size_t size);
int __sanitizer_get_ownership(const volatile void *start);
#define FORBID(start, size) __asan_poison_memory_region(start, size)
#define ALLOW(start, size) __asan_unpoison_memory_region(start, size)
#define IS_THE_LIBRARYS(start) __sanitizer_get_ownership(start)
#else
#define FORBID(start, size) ((void)0)
#define ALLOW(start, size) ((void)0)
#define IS_THE_LIBRARYS(start) 1
#endif

#define CALLER grader_own_frame(__builtin_return_address(0))

enum { PATTERNED = 1 << 16, MODEST = 1 << 24, HELD_BACK = 1 << 24, BUCKETS = 1 << 16 };

/* How far from a block a stray access is still taken to have been meant for it. */
enum { NEAR = 4096 };

struct grader_block *grader_blocks;
static struct grader_block *buckets[BUCKETS], *oldest_freed, *newest_freed;
static size_t most_bytes, live_bytes, freed_bytes;
static char is_locked;

void grader_watch_heap(void)
{
    most_bytes = (size_t)grader_number('h');
}

int grader_is_heap_watched(void)
{
    return most_bytes != 0;
}

/* A program may have threads. */
static void lock(void)
{
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) {
    }
}

static void unlock(void)
{
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

static struct grader_block **link_to(const void *start)
{
    struct grader_block **link = &buckets[((uintptr_t)start >> 4) * 2654435761U % BUCKETS];

    while (*link != NULL && (*link)->start != start) {
        link = &(*link)->next_in_bucket;
    }
    return link;
}

struct grader_block *grader_block_at(const void *start)
{
    struct grader_block *block;

    lock();
    block = *link_to(start);
    unlock();
    return block;
}

struct grader_block *grader_block_near(const char *address)
{
    struct grader_block *nearest = NULL;
    size_t least = NEAR;

    for (struct grader_block *block = grader_blocks; block != NULL; block = block->older) {
        size_t past = (uintptr_t)address - (uintptr_t)block->start;
        size_t distance = address < block->start ? -past : past < block->size + SPARE ? 0 : past - block->size - SPARE;

        if (distance < least) {
            nearest = block;
            least = distance;
        }
    }
    return nearest;
}

/* A program may ask for something huge and cope with a refusal. One that is refused a little has used it all. */
static void *checked(void *memory, size_t size)
{
    if (memory == NULL && size > 0) {
        if (size < MODEST) {
            grader_end("memory");
        }
        grader_log->was_refused_memory = 1;
    }
    return memory;
}

/* The sanitizer needs more address space than any limit allows, so the limit is kept here. */
struct grader_block *grader_new_block(size_t size, const void *allocated_by, int is_zeroed)
{
    int fits = size < most_bytes && live_bytes + size < most_bytes;
    char *start = checked(!fits ? NULL : is_zeroed ? calloc(1, size + SPARE) : malloc(size + SPARE), size | 1);
    struct grader_block *block = start == NULL ? NULL : checked(malloc(sizeof *block), sizeof *block);

    if (block == NULL) {
        free(start);
        return NULL;
    }
    memset(start + size, grader_unset, SPARE);
    FORBID(start + size, SPARE);
    lock();
    *block = (struct grader_block){.start = start, .size = size, .room = size, .allocated_by = allocated_by};
    block->is_zeroed = is_zeroed;
    block->first_allocated_by = allocated_by;
    block->older = grader_blocks;
    if (grader_blocks != NULL) {
        grader_blocks->newer = block;
    }
    grader_blocks = *link_to(start) = block;
    live_bytes += size + SPARE + sizeof *block;
    unlock();
    return block;
}

static void let_go_of_oldest(void)
{
    struct grader_block *block = oldest_freed;

    oldest_freed = block->next_freed;
    freed_bytes -= block->room + SPARE + sizeof *block;
    *link_to(block->start) = block->next_in_bucket;
    *(block->newer != NULL ? &block->newer->older : &grader_blocks) = block->older;
    if (block->older != NULL) {
        block->older->newer = block->newer;
    }
    ALLOW(block->start, block->room + SPARE);
    free(block->start);
    free(block);
}

static void hold_back(struct grader_block *block, const void *freed_by)
{
    FORBID(block->start, block->size);
    lock();
    block->is_freed = 1;
    block->freed_by = freed_by;
    live_bytes -= block->room + SPARE + sizeof *block;
    while (oldest_freed != NULL && freed_bytes > HELD_BACK) {
        let_go_of_oldest();
    }
    freed_bytes += block->room + SPARE + sizeof *block;
    *(oldest_freed == NULL ? &oldest_freed : &newest_freed->next_freed) = block;
    newest_freed = block;
    unlock();
}

static void *allocate(size_t size, const void *caller)
{
    struct grader_block *block = grader_is_heap_watched() ? grader_new_block(size, caller, 0) : NULL;
    void *memory = block != NULL ? block->start : grader_is_heap_watched() ? NULL : checked(malloc(size), size);

    return memory == NULL ? NULL : memset(memory, grader_unset, size < PATTERNED ? size : PATTERNED);
}

/* The library hands out some blocks by itself, and those are its own to take back. */
static void release(void *memory, const void *caller)
{
    struct grader_block *block = grader_block_at(memory);

    if (block != NULL && block->is_freed) {
        grader_tell_fault("double-free", caller, block, 1);
    } else if (block != NULL) {
        hold_back(block, caller);
    } else if (memory == NULL || IS_THE_LIBRARYS(memory)) {
        free(memory);
    } else {
        grader_tell_fault("bad-free", caller, grader_block_near(memory), 1);
    }
}

/* A small block always moves, so that a pointer to its old place shows on every machine. */
static void *reallocate(void *memory, size_t size, const void *caller)
{
    struct grader_block *old = grader_block_at(memory);
    volatile char *moved;

    if (!grader_is_heap_watched() || (memory != NULL && old == NULL)) {
        return checked(realloc(memory, size), size);
    }
    if (old == NULL) {
        return allocate(size, caller);
    }
    /* Moving a large block for each item that is added would take too long, so it gets room to grow. */
    if (size >= NEAR && size <= old->room && !old->is_freed) {
        if (size > old->size) {
            ALLOW(old->start + old->size, size - old->size);
        } else {
            FORBID(old->start + size, old->size - size);
        }
        old->size = size;
        return memory;
    }
    moved = size == 0 ? NULL : allocate(size < NEAR ? size : size + size / 2, caller);
    if (moved == NULL && size > 0) {
        return NULL;
    }
    /* Byte by byte, since the sanitizer watches `memcpy`. What was written just past the end comes along. */
    for (size_t i = 0; i < size && i < old->size + SPARE; i++) {
        moved[i] = old->start[i];
    }
    if (moved != NULL && old->first_allocated_by != NULL) {
        grader_block_at((void *)moved)->first_allocated_by = old->first_allocated_by;
    }
    release(memory, caller);
    return size < NEAR ? (void *)moved : reallocate((void *)moved, size, caller);
}

void *grader_hook_malloc(size_t size)
{
    return allocate(size, CALLER);
}

void *grader_hook_calloc(size_t count, size_t size)
{
    struct grader_block *block;

    if (!grader_is_heap_watched() || (size != 0 && count > SIZE_MAX / size)) {
        return checked(calloc(count, size), count * size);
    }
    block = grader_new_block(count * size, CALLER, 1);
    return block == NULL ? NULL : block->start;
}

void *grader_hook_realloc(void *memory, size_t size)
{
    return reallocate(memory, size, CALLER);
}

void *grader_hook_reallocarray(void *memory, size_t count, size_t size)
{
    return size != 0 && count > SIZE_MAX / size ? NULL : reallocate(memory, count * size, CALLER);
}

void grader_hook_free(void *memory)
{
    if (grader_is_heap_watched()) {
        release(memory, CALLER);
    } else {
        free(memory);
    }
}

static char *copy(const char *text, size_t length, const void *caller)
{
    char *copied = allocate(length + 1, caller);

    if (copied != NULL) {
        memcpy(copied, text, length);
        copied[length] = '\0';
    }
    return copied;
}

char *grader_hook_strdup(const char *text)
{
    return grader_is_heap_watched() ? copy(text, strlen(text), CALLER) : strdup(text);
}

char *grader_hook_strndup(const char *text, size_t most)
{
    return grader_is_heap_watched() ? copy(text, strnlen(text, most), CALLER) : strndup(text, most);
}

/* The library would give the program's block to its own `realloc`, so it reads into one of its own first. */
static ssize_t read_until(char **line, size_t *room, int end, FILE *stream, const void *caller)
{
    enum { USUAL_ROOM = 120 };
    char *read = NULL;
    size_t size = 0;
    ssize_t length;

    if (!grader_is_heap_watched()) {
        return getdelim(line, room, end, stream);
    }
    length = getdelim(&read, &size, end, stream);
    size = length < USUAL_ROOM ? USUAL_ROOM : (size_t)length + 1;
    if (*line == NULL || (length >= 0 && *room <= (size_t)length)) {
        *line = reallocate(*line, size, caller);
        *room = size;
    }
    if (length >= 0 && *line != NULL) {
        memcpy(*line, read, (size_t)length + 1);
    }
    free(read);
    return *line == NULL ? -1 : length;
}

ssize_t grader_hook_getline(char **line, size_t *room, FILE *stream)
{
    return read_until(line, room, '\n', stream, CALLER);
}

ssize_t grader_hook_getdelim(char **line, size_t *room, int end, FILE *stream)
{
    return read_until(line, room, end, stream, CALLER);
}
