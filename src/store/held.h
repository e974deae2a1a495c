/* Each sensor's list of the units that it holds, in order of entry.
 *
 * A list is a block of one pool of words, so that copying every list is one memcpy. An enter appends a unit's slot, and
 * an exit turns it into a hole. Nothing moves until the block is full, when the list is tidied or given a larger one.
 *
 *     | owner | 7 | hole | 12 | 3 | hole | hole | ... | table |
 *     0                             ^ end               ^ room    ^ size
 *
 * Sizes are powers of two, with a list of free blocks for each. A short list is searched in lanes. A long one ends with
 * a hash table of its entries' positions, by linear probing. An exit leaves the table alone: it then leads to a hole.
 */
#ifndef ESPY_STORE_HELD_H
#define ESPY_STORE_HELD_H

#include "base/probing.h"
#include "store/slots.h"

#define ESPY_HELD_HOLE ESPY_NONE

enum { ESPY_HELD_LEAST_SIZE = 16, ESPY_HELD_MOST_UNHASHED = 1024, ESPY_HELD_SIZES = 32 };

typedef struct espy_held {
    uint32_t block, size; /* in words; the size is 0 if there is no block */
    uint32_t end;         /* past the last entry, hole or not */
    uint32_t count;       /* of units */
} espy_held;

typedef struct espy_held_pool {
    ESPY_ARRAY(uint32_t) words;
    uint32_t used, free_words;
    uint32_t free_counts[ESPY_HELD_SIZES], first_free[ESPY_HELD_SIZES]; /* by the logarithm of the size */
} espy_held_pool;

/* How many blocks of each size a step needs. */
typedef struct espy_held_demand {
    uint32_t counts[ESPY_HELD_SIZES];
} espy_held_demand;

/* Finds a sensor's list, when the pool moves blocks. */
typedef espy_held *espy_held_owner_fn(void *context, uint32_t sensor);

static inline bool espy_held_is_hashed(uint32_t size) { return size > ESPY_HELD_MOST_UNHASHED; }

/* The table takes three fifths of a block, so it is never over two thirds full. */
static inline uint32_t espy_held_room(uint32_t size) { return espy_held_is_hashed(size) ? size / 5 * 2 : size; }

static inline uint32_t *espy_held_words(const espy_held_pool *pool, const espy_held *list)
{
    return pool->words.at + list->block;
}

/* Loops over the positions in a list, holes included. */
#define ESPY_EACH_HELD(position, list) for (uint32_t position = 1; (position) < (list)->end; (position)++)

/* Does a block hold this many entries, with enough spare that tidying is seldom needed? */
static inline bool espy_held_fits(uint32_t size, uint32_t count) { return count + count / 4 < espy_held_room(size); }

/* Must a list be tidied, or grow, before this many more enter? */
static inline bool espy_held_is_full(const espy_held *list, uint32_t enters)
{
    return (enters > 0) &
           ((int)!espy_held_fits(list->size, list->count + enters) | (list->end + enters > espy_held_room(list->size)));
}

/* The least size that fits. */
uint32_t espy_held_size_for(uint32_t count);

/* For a hashed list: a unit's position, or 0. */
uint32_t espy_held_look_up(const uint32_t *words, uint32_t size, uint32_t unit);

/* For a hashed list: files the entry at a position. */
void espy_held_file(uint32_t *words, uint32_t size, uint32_t position);

/* Files every entry in a table that is empty, and has that probing. No choice of units makes this slow. */
void espy_held_file_all(const espy_held_pool *pool, const espy_held *list, espy_probing probing);

/* Makes room for some blocks. May move the others. */
espy_status espy_held_reserve(espy_heap *heap, espy_held_pool *pool, const espy_held_demand *demand,
                              espy_held_owner_fn *owner, void *context);

/* Returns a block for which room has been reserved. */
uint32_t espy_held_take(espy_held_pool *pool, uint32_t size);

void espy_held_release(espy_held_pool *pool, uint32_t block, uint32_t size);

/* Writes a list afresh, with no holes, in its own block or another. It touches nothing else, so threads may call it. */
void espy_held_rewrite(const espy_held_pool *pool, espy_held *list, uint32_t sensor, uint32_t block, uint32_t size);

static inline bool espy_held_is_oversized(uint32_t size, uint32_t count)
{
    return size > 2 * ESPY_HELD_LEAST_SIZE && count < size / 16;
}

/* Gives back the part of a block that its list no longer needs. */
void espy_held_shrink(espy_held_pool *pool, espy_held *list, uint32_t sensor);

/* The most bytes that trimming leaves a pool with this many words in use. */
static inline uint64_t espy_held_trimmed_size(uint64_t words) { return (words + words / 8) * sizeof(uint32_t); }

/* Closes the gaps between the blocks, and gives back the memory beyond them. */
void espy_held_trim(espy_heap *heap, espy_held_pool *pool, espy_held_owner_fn *owner, void *context);

#endif
