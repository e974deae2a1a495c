#include "store/meters.h"

static uint32_t meter_capacity_for(uint32_t count) { return count + count / 2 + 2; }

static uint32_t tag_of_hash(uint32_t hash) { return hash >> 8 & ((1U << ESPY_METER_TAG_BITS) - 1); }

/* From a word of the hash table on, the first that is 0 or has a hash's tag. */
static inline uint32_t *next_with_tag(const espy_meters *meters, const espy_meter_table *table, uint32_t *word,
                                      uint32_t hash)
{
    for (const void *end = espy_meters_in(meters, table);; word++) {
        if (word == end) word = meters->pool.words.at + table->block;
        if ((*word == 0) | (*word % (1U << ESPY_METER_TAG_BITS) == tag_of_hash(hash))) return word;
    }
}

/* The word that leads to the subject's meter, or else the 0 where it would go. */
static inline uint32_t *probe_meters(const espy_meters *meters, const espy_meter_table *table, espy_subject subject)
{
    const espy_meter *all = espy_meters_in(meters, table);
    uint32_t hash = espy_subject_hash(subject);
    for (uint32_t *word = espy_meters_home(meters, table, hash);; word++) {
        word = next_with_tag(meters, table, word, hash);
        if (!*word || espy_same_subject(all[(*word >> ESPY_METER_TAG_BITS) - 1].subject, subject)) return word;
    }
}

const espy_meter *espy_meters_guess(const espy_meters *meters, const espy_meter_table *table, uint32_t hash)
{
    uint32_t word = *next_with_tag(meters, table, espy_meters_home(meters, table, hash), hash);
    return espy_meters_in(meters, table) + espy_least((word >> ESPY_METER_TAG_BITS) - 1, table->count);
}

static uint32_t word_for_meter(uint32_t position, uint32_t hash)
{
    return (position + 1) << ESPY_METER_TAG_BITS | tag_of_hash(hash);
}

espy_meter *espy_meters_find(const espy_meters *meters, const espy_meter_table *table, espy_subject subject)
{
    uint32_t word = table->count ? *probe_meters(meters, table, subject) : 0;
    return word ? espy_meters_in(meters, table) + (word >> ESPY_METER_TAG_BITS) - 1 : NULL;
}

espy_meter *espy_meters_take(const espy_meters *meters, espy_meter_table *table, espy_subject subject)
{
    espy_meter *all = espy_meters_in(meters, table);
    uint32_t *word = probe_meters(meters, table, subject);
    if (*word) return all + (*word >> ESPY_METER_TAG_BITS) - 1;
    ESPY_ASSERT(table->count < table->capacity);
    *word = word_for_meter(table->count, espy_subject_hash(subject));
    all[table->count] = (espy_meter){.subject = subject};
    return &all[table->count++];
}

void espy_meters_append(const espy_meters *meters, espy_meter_table *table, const espy_meter *meter,
                        espy_probing probing)
{
    uint32_t hash = espy_subject_hash(meter->subject);
    uint32_t place = espy_probing_take(probing, espy_meter_home_place(hash, probing.count));
    meters->pool.words.at[table->block + place] = word_for_meter(table->count, hash);
    espy_meter *stored = espy_meters_in(meters, table) + table->count++;
    *stored = *meter;
    if (stored->is_held) espy_meters_watch(meters, table, stored);
}

/* Subjects are unique, so each meter takes the first word that is free. */
static void hash_meters(const espy_meters *meters, espy_meter_table *table)
{
    const espy_meter *all = espy_meters_in(meters, table);
    uint32_t *words = meters->pool.words.at + table->block;
    uint32_t word_count = (uint32_t)espy_meter_hash_words(table->capacity);
    uint32_t count = table->count;
    uint32_t held_positions = 0;
    memset(words, 0, word_count * sizeof *words);
    for (uint32_t position = 0; position < count; position++) {
        uint32_t hash = espy_subject_hash(all[position].subject);
        uint32_t place = espy_meter_home_place(hash, word_count);
        while (words[place]) place = place + 1 < word_count ? place + 1 : 0;
        words[place] = word_for_meter(position, hash);
        held_positions |= (uint32_t)all[position].is_held << position % 32;
    }
    table->held_positions = held_positions;
    if (table->restless_positions) table->restless_positions = held_positions;
}

void espy_meters_drop_spent(const espy_meters *meters, espy_meter_table *table, double time)
{
    if (!table->count) return;
    espy_meter *all = espy_meters_in(meters, table);
    uint32_t kept = 0;
    espy_prefetch_table(meters, table);
    for (uint32_t position = 0; position < table->count; position++) {
        bool is_live = espy_meter_is_live(&all[position], time);
        all[kept] = all[position];
        kept += is_live;
    }
    table->count = kept;
    hash_meters(meters, table);
}

uint32_t espy_meters_make_room(const espy_meters *meters, espy_meter_table *table, uint32_t more)
{
    if (table->count + more <= table->capacity) return 0;
    espy_meters_drop_spent(meters, table, meters->clock);
    /* A sixth of the table must fill before the next drop, which pays for it. */
    return table->count + more <= table->capacity - table->capacity / 6 ? 0 : meter_capacity_for(table->count + more);
}

void espy_meters_clear(const espy_meters *meters, espy_meter_table *table)
{
    table->count = 0;
    if (table->capacity) hash_meters(meters, table);
}

void espy_meters_move(const espy_meters *meters, espy_meter_table *table, uint32_t block, uint32_t capacity)
{
    const espy_meter *old = table->count ? espy_meters_in(meters, table) : NULL;
    table->block = block;
    table->capacity = capacity;
    if (old) memmove(espy_meters_in(meters, table), old, table->count * sizeof *old);
    hash_meters(meters, table);
}

void espy_meters_release(espy_meters *meters, espy_meter_table *table)
{
    espy_pool_release(&meters->pool, table->block);
    *table = (espy_meter_table){0};
}

void espy_meters_shrink(espy_meters *meters, espy_meter_table *table)
{
    espy_meters_drop_spent(meters, table, meters->clock);
    espy_meters_move(meters, table, table->block, meter_capacity_for(table->count));
    espy_pool_shorten(&meters->pool, table->block, (uint32_t)espy_meter_block_words(table->capacity));
}

void espy_meters_settle(espy_heap *heap, espy_meters *meters, uint32_t table_count, double dt)
{
    ESPY_TRIM(heap, meters->tips, meters->tip_count);
    meters->tip_count = 0;
    meters->clock += dt;
    if (meters->clock < ESPY_LATEST_METER_CLOCK) return;
    for (uint32_t slot = 0; slot < table_count; slot++) {
        espy_meter_table *table = &meters->tables.at[slot];
        ESPY_EACH_METER (meter, meters, table) {
            espy_meter_restart(meter, meters->clock, meter->slope);
            meter->since = 0;
            meter->sensed_at -= meters->clock;
        }
        table->due = 0;
    }
    meters->clock = 0;
}
