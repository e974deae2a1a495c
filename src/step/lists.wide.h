/* Sorting outcomes, and editing held lists. A sensor has an outcome or two, and whether each is an enter or an exit is
 * a coin toss. So these loops go over outcomes and not over sensors, and seldom branch on either. */
#ifndef WIDE_LISTS_H
#define WIDE_LISTS_H

#include "base/sort.h"
#include "lanes/lanes.h"
#include "step/stages.h"

/* A key's place among its sensor's is the number that are below it. */
static void wide_sort_outcomes(const espy_sorted_outcomes *outcomes, uint64_t *unsorted,
                               const espy_sensor_tally *tallies)
{
    enum { AT_ONCE = (WIDE_KEY_LANES + 3) / 4 * 4, MOST_COUNTED = 32 * WIDE_KEY_LANES };
    uint64_t *keys = outcomes->keys;
    const uint32_t *sensors = outcomes->sensors;
    uint32_t count = outcomes->count;
    memset(unsorted + count, 0, AT_ONCE * sizeof *unsorted);
    uint32_t first = 0;
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        first = i == end ? i : first;
        end = tallies[sensors[i]].outcomes;
        if (end - first > MOST_COUNTED) {
            espy_sort(memcpy(keys + first, unsorted + first, (end - first) * sizeof *keys), end - first);
            i = end - 1;
            continue;
        }
        wide_keys key = wide_all_keys(espy_key((uint32_t)(unsorted[i] >> 32), (uint32_t)unsorted[i]));
        uint32_t place = first;
        uint32_t other = first;
        do {
            uint32_t below = 0;
            WIDE_UNROLLED
            for (uint32_t part = 0; part < AT_ONCE; part += WIDE_KEY_LANES)
                below |= wide_keys_below(wide_load_keys(unsorted + other + part), key) << part;
            below &= (1U << espy_least(end - other, AT_ONCE)) - 1;
            place += WIDE_LANES > 1 ? wide_count(below) : espy_lanes_counted[below];
            other += AT_ONCE;
        } while (other < end);
        keys[place] = unsorted[i];
    }
}

/* Which of ESPY_HELD_LEAST_SIZE words are this unit's? */
ESPY_INLINE uint64_t wide_match_held(const uint32_t *words, uint32_t unit)
{
    uint64_t matches = 0;
    WIDE_UNROLLED
    WIDE_EACH (first, ESPY_HELD_LEAST_SIZE) matches |= wide_set(wide_is(wide_load(words + first), unit), first);
    return matches;
}

/* For a list that has one of the two least sizes: a unit's position, or 0, which never matches. */
ESPY_INLINE uint32_t wide_find_in_short_list(const uint32_t *words, uint32_t size, uint32_t unit)
{
    uint32_t last = size - ESPY_HELD_LEAST_SIZE;
    uint64_t matches = wide_match_held(words, unit) | wide_match_held(words + last, unit) << last;
    return espy_lowest_bit(matches | (uint64_t)1 << 32) % 32;
}

static uint32_t wide_find_held(const espy_held_pool *pool, const espy_held *list, uint32_t unit)
{
    if (!list->count) return 0;
    const uint32_t *words = espy_held_words(pool, list);
    if (espy_held_is_hashed(list->size)) return espy_held_look_up(words, list->size, unit);
    if (list->size <= 2 * ESPY_HELD_LEAST_SIZE) return wide_find_in_short_list(words, list->size, unit);
    for (uint32_t first = 0; first < list->end; first += 4 * ESPY_HELD_LEAST_SIZE) {
        uint64_t matches = 0;
        WIDE_UNROLLED
        for (uint32_t part = 0; part < 4 * ESPY_HELD_LEAST_SIZE; part += ESPY_HELD_LEAST_SIZE)
            matches |= wide_match_held(words + first + part, unit) << part;
        if (matches) return first + espy_lowest_bit(matches);
    }
    return 0;
}

/* The position of the unit in an exit from a contact of the last step. For any other outcome it means nothing. */
ESPY_INLINE uint32_t wide_find_exit(const espy_held_pool *pool, const espy_held *list, uint64_t key)
{
    if (list->size <= 2 * ESPY_HELD_LEAST_SIZE)
        return wide_find_in_short_list(espy_held_words(pool, list), list->size, espy_outcome_unit(key));
    return espy_outcome_enters(key) ? 0 : wide_find_held(pool, list, espy_outcome_unit(key));
}

/* All of a stretch's exits are found before any is written. Otherwise each search would wait for the write before it,
 * and for that list's cache miss. */
static void wide_edit_held(const espy_sorted_outcomes *outcomes, espy_sensors *sensors)
{
    enum { AT_ONCE = 128 };
    espy_sensor_record *records = sensors->records.at;
    const espy_held_pool pool = {.words = sensors->held.words};
    const uint64_t *keys = outcomes->keys;
    const uint32_t *slots = outcomes->sensors;
    for (uint32_t first = 0; first < outcomes->count; first += AT_ONCE) {
        uint32_t end = espy_least(first + AT_ONCE, outcomes->count);
        uint32_t found[AT_ONCE];
        for (uint32_t i = first; i < end; i++) {
            const espy_held *list = &records[slots[i]].held;
            ESPY_PREFETCH(espy_held_words(&pool, list));
            ESPY_PREFETCH(espy_held_words(&pool, list) + (list->size > ESPY_HELD_LEAST_SIZE) * ESPY_HELD_LEAST_SIZE);
        }
        for (uint32_t i = first; i < end; i++)
            found[i - first] = wide_find_exit(&pool, &records[slots[i]].held, keys[i]);
        for (uint32_t i = first; i < end; i++) {
            espy_held *list = &records[slots[i]].held;
            uint32_t *words = espy_held_words(&pool, list);
            uint32_t unit = espy_outcome_unit(keys[i]);
            uint32_t enters = espy_outcome_enters(keys[i]);
            if (keys[i] & ESPY_OUTCOME_PASSING) found[i - first] = wide_find_held(&pool, list, unit);
            uint32_t position = (list->end & (0 - enters)) | (found[i - first] & (enters - 1));
            ESPY_ASSERT(position > 0 && position < espy_held_room(list->size));
            ESPY_ASSERT(words[position] == (enters ? ESPY_HELD_HOLE : unit));

            words[position] = unit | (enters - 1); /* or a hole */
            list->end += enters;
            list->count += 2 * enters - 1;
            if (espy_held_is_hashed(list->size) && enters) espy_held_file(words, list->size, position);
        }
    }
}

#endif
