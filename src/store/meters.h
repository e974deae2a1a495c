/* Each sensor's meters, and what the game has told sensors since the last step.
 *
 * A meter is a line in time, so one that moves steadily is never written: its level is worked out when it is wanted.
 * It is given a new line only when its pair has an outcome, a tip, or a new rate. So its bytes go by the game's calls
 * alone, however often a step looks at it.
 *
 * A sensor's meters are an array in a block of one pool, in an order that means nothing, after a hash table of their
 * positions by linear probing. One that is spent stays there, meaning nothing, until its room is wanted. A sensor with
 * no notice time, forget time or meter events stores none, unless it is told something: its held list implies them.
 *
 *     | header | hash table | meter | meter | meter | ...          |
 *              ^ block      ^ a cache line          ^ count        ^ capacity */
#ifndef ESPY_STORE_METERS_H
#define ESPY_STORE_METERS_H

#include "base/pool.h"
#include "base/probing.h"
#include "store/units.h"

/* Within this of the end that it is moving toward, a meter is at that end. */
#define ESPY_METER_SNAP 1e-5

/* Below this, which is 48 days, the clock tells nanoseconds apart. */
#define ESPY_LATEST_METER_CLOCK 4194304.0

/* Whom a meter is of. A unit that comes back from a pool keeps its handle, and starts another life. */
typedef struct espy_subject {
    espy_unit unit;
    uint32_t life;
} espy_subject;

typedef struct espy_meter {
    espy_subject subject;
    bool is_held;
    bool was_noticed;           /* as of `since` */
    bool is_reported;           /* a noticed event has been given, and no forgotten event since */
    bool is_played;             /* a step's scratch */
    double level, since, slope; /* its level at a time on the meters' clock, and the change in each second after */
    /* These three are from its last exit or tip, and mean nothing while it is held. */
    uint64_t user_data;
    espy_vec2 position;
    double sensed_at;
} espy_meter;

_Static_assert(sizeof(espy_meter) == 64, "a meter is one cache line");

/* What the game has told a sensor. */
typedef struct espy_tip {
    uint64_t user_data;
    espy_subject subject;
    float level;
    espy_vec2 position;
    uint32_t previous; /* the sensor's tip before this, plus 1; or 0 */
} espy_tip;

/* One for each sensor. All zeros has no meters. */
typedef struct espy_meter_table {
    uint32_t block, capacity;
    uint32_t count;    /* spent or not */
    uint32_t last_tip; /* plus 1; or 0 */
    /* The rest only spare a step work. Any earlier time would do, and any more bits. */
    double due;                  /* the meters give no event before this, unless something changes */
    uint32_t watched;            /* has espy_watch_bit of each unit that is held */
    uint32_t held_positions;     /* has espy_meter_bit of each meter that is held */
    uint32_t restless_positions; /* and of those among them that the next review must take, whatever has changed */
} espy_meter_table;

typedef struct espy_meters {
    ESPY_ARRAY(espy_meter_table) tables; /* a column of the sensors */
    espy_pool pool;                      /* whose owners are the indices of sensors' handles */
    ESPY_ARRAY(espy_tip) tips;
    uint32_t tip_count;
    bool had_walls; /* at the last step */
    double clock;   /* seconds, at the end of the last step; it starts again before it grows coarse */
} espy_meters;

/* Has any sensor a block? */
static inline bool espy_any_meters(const espy_meters *meters) { return meters->pool.used != meters->pool.released; }

static inline double espy_level_risen(double level, double change)
{
    return change > 0 && level + change >= 1 - ESPY_METER_SNAP ? 1 : level + change;
}

static inline double espy_level_fallen(double level, double change)
{
    return change > 0 && level - change <= ESPY_METER_SNAP ? 0 : level - change;
}

/* Whether a meter rises or falls is a coin toss, so this has no branch on it. */
static inline double espy_meter_level(const espy_meter *meter, double time)
{
    double change = meter->slope * (time - meter->since);
    double level = meter->level + change;
    double full = (change > 0) & (level >= 1 - ESPY_METER_SNAP);
    double not_empty = !((change < 0) & (level <= ESPY_METER_SNAP));
    return espy_min(espy_max(level, full), not_empty);
}

/* Given a level that it has reached along its line. */
static inline bool espy_meter_is_noticed(const espy_meter *meter, double level)
{
    return (level == 1) | (meter->was_noticed & (level > 0));
}

/* Gives a meter a new line. Its old one must have been followed to where it ends: see espy_meter_restart. */
static inline void espy_meter_set(espy_meter *meter, double level, double time, double slope)
{
    meter->was_noticed = espy_meter_is_noticed(meter, level);
    meter->level = level;
    meter->since = time;
    meter->slope = slope;
}

/* Follows a meter's line to a time, and starts another there. */
static inline void espy_meter_restart(espy_meter *meter, double time, double slope)
{
    espy_meter_set(meter, espy_meter_level(meter, time), time, slope);
}

/* Of every meter that is not held. No line empties a meter in no time, so the next step's review does. */
static inline double espy_slope_of_forgetting(float forget_time) { return forget_time > 0 ? -1.0 / forget_time : 0; }

/* Otherwise it is spent. */
static inline bool espy_meter_is_live(const espy_meter *meter, double time)
{
    return meter->is_held | meter->is_reported | (espy_meter_level(meter, time) > 0);
}

/* A word of the hash table is 0, or a meter's position plus 1 above four bits of its hash. */
enum { ESPY_METER_WORDS = sizeof(espy_meter) / sizeof(uint32_t), ESPY_METER_TAG_BITS = 4 };

/* The hash table is under half full, and ends with a cache line. */
static inline uint64_t espy_meter_hash_words(uint32_t capacity)
{
    return ((uint64_t)capacity * 2 + ESPY_POOL_HEADER + ESPY_METER_WORDS) / ESPY_METER_WORDS * ESPY_METER_WORDS -
           ESPY_POOL_HEADER;
}

/* The length of a table's block. */
static inline uint64_t espy_meter_block_words(uint32_t capacity)
{
    return espy_meter_hash_words(capacity) + (uint64_t)capacity * ESPY_METER_WORDS;
}

/* For a table that has a block. */
static inline espy_meter *espy_meters_in(const espy_meters *meters, const espy_meter_table *table)
{
    return (espy_meter *)(void *)(meters->pool.words.at + table->block + espy_meter_hash_words(table->capacity));
}

/* Loops over a table's meters, spent or not. */
#define ESPY_EACH_METER(meter, meters, table)                                                                          \
    for (espy_meter * (meter) = (table)->count ? espy_meters_in(meters, table) : NULL,                                 \
                      *end_ = (meter) ? (meter) + (table)->count : NULL;                                               \
         (meter) != end_; (meter)++)

static inline uint32_t espy_subject_hash(espy_subject subject)
{
    return (subject.unit.index + subject.unit.generation * 0x2545F491U + subject.life * 0x01000193U) * 0x9E3779B9U;
}

static inline uint32_t espy_meter_home_place(uint32_t hash, uint64_t word_count)
{
    return (uint32_t)(hash * word_count >> 32);
}

/* Where the search for a hash starts. */
static inline uint32_t *espy_meters_home(const espy_meters *meters, const espy_meter_table *table, uint32_t hash)
{
    return meters->pool.words.at + table->block + espy_meter_home_place(hash, espy_meter_hash_words(table->capacity));
}

static inline bool espy_same_subject(espy_subject a, espy_subject b)
{
    return ESPY_SAME_HANDLE(a.unit, b.unit) && a.life == b.life;
}

static inline bool espy_subject_precedes(espy_subject a, espy_subject b)
{
    if (a.unit.index != b.unit.index) return a.unit.index < b.unit.index;
    return a.unit.generation != b.unit.generation ? a.unit.generation < b.unit.generation : a.life < b.life;
}

/* For a table that has a block. The processor finds the rest of a long one by itself. */
ESPY_INLINE void espy_prefetch_table(const espy_meters *meters, const espy_meter_table *table)
{
    const espy_meter *all = espy_meters_in(meters, table);
    for (uint32_t position = 0; position < espy_least(table->count, 64); position++) ESPY_PREFETCH(&all[position]);
}

/* For a prefetch: where the meter with this hash most likely is, or will go. It reads no meter. */
const espy_meter *espy_meters_guess(const espy_meters *meters, const espy_meter_table *table, uint32_t hash);

/* The subject's meter, or NULL. */
espy_meter *espy_meters_find(const espy_meters *meters, const espy_meter_table *table, espy_subject subject);

/* The subject's meter, which starts empty if it has none. The table must have room. */
espy_meter *espy_meters_take(const espy_meters *meters, espy_meter_table *table, espy_subject subject);

/* Stores a copy of a meter whose subject has none. No choice of subjects makes this slow, but the table must have had
 * all of its meters this way, with this probing. */
void espy_meters_append(const espy_meters *meters, espy_meter_table *table, const espy_meter *meter,
                        espy_probing probing);

/* A meter's position, modulo 32, in a set that may hold too many. */
static inline uint32_t espy_meter_bit(const espy_meters *meters, const espy_meter_table *table, const espy_meter *meter)
{
    return 1U << (size_t)(meter - espy_meters_in(meters, table)) % 32;
}

/* For a meter of the table that is held. */
static inline void espy_meters_watch(const espy_meters *meters, espy_meter_table *table, const espy_meter *meter)
{
    table->watched |= espy_watch_bit(meter->subject.unit.index);
    table->held_positions |= espy_meter_bit(meters, table, meter);
}

/* This and the next three touch nothing but the table, so threads may call them. */
void espy_meters_drop_spent(const espy_meters *meters, espy_meter_table *table, double time);

/* Makes room for more meters, by dropping those that are spent. Returns 0, or if that is not enough, the capacity
 * that the table must be moved to. */
uint32_t espy_meters_make_room(const espy_meters *meters, espy_meter_table *table, uint32_t more);

/* Moves a table to a new block. The old one is the caller's to release. */
void espy_meters_move(const espy_meters *meters, espy_meter_table *table, uint32_t block, uint32_t capacity);

void espy_meters_clear(const espy_meters *meters, espy_meter_table *table);

static inline bool espy_meters_are_sparse(const espy_meter_table *table, uint32_t live)
{
    return table->capacity > 24 && live < table->capacity / 8;
}

/* Gives back the part of a block that a sparse table no longer needs. */
void espy_meters_shrink(espy_meters *meters, espy_meter_table *table);

void espy_meters_release(espy_meters *meters, espy_meter_table *table);

/* Ends a step of `dt` seconds. */
void espy_meters_settle(espy_heap *heap, espy_meters *meters, uint32_t table_count, double dt);

#endif
