#include "store/held.h"

/* A block's first word is one of these with its sensor's slot or its size's logarithm, so it never matches a unit.
 * A free block's second word leads to the next. */
#define HELD_IN_USE 0x80000000U
#define HELD_FREE 0x40000000U

uint32_t espy_held_size_for(uint32_t count)
{
    uint32_t size = ESPY_HELD_LEAST_SIZE;
    while (!espy_held_fits(size, count)) size *= 2;
    return size;
}

static uint32_t first_probe(uint32_t size, uint32_t unit)
{
    uint32_t room = espy_held_room(size);
    uint32_t hash = unit * 0x9E3779B9U;
    return room + (uint32_t)((uint64_t)hash * (size - room) >> 32);
}

static uint32_t next_probe(uint32_t size, uint32_t probe)
{
    return probe + 1 < size ? probe + 1 : espy_held_room(size);
}

uint32_t espy_held_look_up(const uint32_t *words, uint32_t size, uint32_t unit)
{
    for (uint32_t probe = first_probe(size, unit); words[probe] != ESPY_HELD_HOLE; probe = next_probe(size, probe))
        if (words[words[probe]] == unit) return words[probe];
    return 0;
}

void espy_held_file(uint32_t *words, uint32_t size, uint32_t position)
{
    uint32_t probe = first_probe(size, words[position]);
    while (words[probe] != ESPY_HELD_HOLE) probe = next_probe(size, probe);
    words[probe] = position;
}

void espy_held_file_all(const espy_held_pool *pool, const espy_held *list, espy_probing probing)
{
    uint32_t *words = espy_held_words(pool, list);
    uint32_t room = espy_held_room(list->size);
    ESPY_EACH_HELD (position, list)
        words[room + espy_probing_take(probing, first_probe(list->size, words[position]) - room)] = position;
}

void espy_held_rewrite(const espy_held_pool *pool, espy_held *list, uint32_t sensor, uint32_t block, uint32_t size)
{
    const uint32_t *from = espy_held_words(pool, list);
    uint32_t *to = pool->words.at + block;
    uint32_t end = 1;
    ESPY_EACH_HELD (position, list) {
        uint32_t unit = from[position];
        to[end] = unit;
        end += unit != ESPY_HELD_HOLE;
    }
    ESPY_ASSERT(end == list->count + 1 && end <= espy_held_room(size));
    to[0] = HELD_IN_USE | sensor;
    memset(to + end, 0xFF, (size - end) * sizeof *to);
    *list = (espy_held){block, size, end, list->count};
    if (espy_held_is_hashed(size))
        ESPY_EACH_HELD (position, list) espy_held_file(to, size, position);
}

uint32_t espy_held_take(espy_held_pool *pool, uint32_t size)
{
    uint32_t order = espy_lowest_bit(size);
    if (!pool->free_counts[order]) {
        ESPY_ASSERT(pool->used + (uint64_t)size <= ESPY_CAPACITY(pool->words));
        pool->used += size;
        return pool->used - size;
    }
    uint32_t block = pool->first_free[order];
    pool->first_free[order] = pool->words.at[block + 1];
    pool->free_counts[order]--;
    pool->free_words -= size;
    return block;
}

void espy_held_release(espy_held_pool *pool, uint32_t block, uint32_t size)
{
    if (!size) return;
    uint32_t order = espy_lowest_bit(size);
    pool->words.at[block] = HELD_FREE | order;
    pool->words.at[block + 1] = pool->first_free[order];
    pool->first_free[order] = block;
    pool->free_counts[order]++;
    pool->free_words += size;
}

void espy_held_shrink(espy_held_pool *pool, espy_held *list, uint32_t sensor)
{
    uint32_t old_size = list->size;
    espy_held_rewrite(pool, list, sensor, list->block, espy_held_size_for(list->count));
    /* What is left is one block of each size from the new one up. */
    for (uint32_t size = list->size; size < old_size; size *= 2) espy_held_release(pool, list->block + size, size);
}

static void close_held_gaps(espy_held_pool *pool, espy_held_owner_fn *owner, void *context)
{
    uint32_t *words = pool->words.at;
    uint32_t kept = 0;
    for (uint32_t block = 0; block < pool->used;) {
        if (words[block] & HELD_FREE) {
            block += 1U << (words[block] & ~HELD_FREE);
            continue;
        }
        espy_held *list = owner(context, words[block] & ~HELD_IN_USE);
        ESPY_ASSERT(list->block == block);
        memmove(words + kept, words + block, list->size * sizeof *words);
        list->block = kept;
        kept += list->size;
        block += list->size;
    }
    pool->used = kept;
    pool->free_words = 0;
    memset(pool->free_counts, 0, sizeof pool->free_counts);
}

/* The words in use once the demand is met, from free blocks first. */
static uint64_t held_words_needed(const espy_held_pool *pool, const espy_held_demand *demand)
{
    uint64_t words = pool->used;
    for (uint32_t order = 0; order < ESPY_HELD_SIZES; order++)
        if (demand->counts[order] > pool->free_counts[order])
            words += (uint64_t)(demand->counts[order] - pool->free_counts[order]) << order;
    return words;
}

espy_status espy_held_reserve(espy_heap *heap, espy_held_pool *pool, const espy_held_demand *demand,
                              espy_held_owner_fn *owner, void *context)
{
    if (held_words_needed(pool, demand) <= ESPY_CAPACITY(pool->words)) return ESPY_OK;
    if (pool->free_words > pool->used / 4) close_held_gaps(pool, owner, context);
    uint64_t needed = held_words_needed(pool, demand);
    if (needed > UINT32_MAX) return ESPY_ERROR_MEMORY_LIMIT;
    espy_status status = espy_buffer_reserve(heap, &pool->words.buffer, ESPY_BYTES(pool->words, needed), 3);
    /* Room to spare is no use in a step that is over the limit, since the pool is trimmed after it. */
    if (status != ESPY_ERROR_MEMORY_LIMIT || !heap->allowance) return status;
    return espy_buffer_resize(heap, &pool->words.buffer, ESPY_BYTES(pool->words, needed));
}

void espy_held_trim(espy_heap *heap, espy_held_pool *pool, espy_held_owner_fn *owner, void *context)
{
    close_held_gaps(pool, owner, context);
    espy_buffer_shrink(heap, &pool->words.buffer, (size_t)espy_held_trimmed_size(pool->used));
}
