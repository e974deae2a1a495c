/* Generation handles, the slots that they lead to, and which slots the next step must look at.
 *
 * A handle's index finds a key, which has the generation and the slot. All else is stored by slot, in columns. Slot and
 * index are equal until a store that has shrunk is renumbered, which takes the slots from most free indices and closes
 * the gaps. Slots always keep the order of their indices, so "in handle order" and "in slot order" are the same. */
#ifndef ESPY_STORE_SLOTS_H
#define ESPY_STORE_SLOTS_H

#include "base/heap.h"

/* Set in a key's generation once its handle is stale. */
#define ESPY_KEY_DEAD 0x80000000U

/* A slot and eight bits of flags fit one word. */
enum { ESPY_SLOT_SHIFT = 8 };
_Static_assert(ESPY_MAX_COUNT < 1 << (32 - ESPY_SLOT_SHIFT), "a slot must leave room for flags");

typedef struct espy_slot_key {
    uint32_t generation;
    uint32_t slot; /* or ESPY_NONE */
} espy_slot_key;

typedef struct espy_slots {
    ESPY_ARRAY(espy_slot_key) keys; /* by index */
    ESPY_ARRAY(uint32_t) free;      /* a stack of indices */
    ESPY_ARRAY(uint32_t) indices;   /* by slot; a store that is never renumbered has none */
    ESPY_ARRAY(uint64_t) touched;   /* a bit for each slot */
    uint32_t index_count, free_count;
    uint32_t count; /* of slots, in use or not */
    uint32_t room;  /* the slots that every column can hold */
    uint32_t live;
} espy_slots;

/* An array by slot. Listing a store's columns is all that growing, shrinking, renumbering and copying need. */
typedef struct espy_column {
    const espy_buffer *buffer;
    size_t item_size;
} espy_column;

enum { ESPY_MAX_COLUMNS = 12, ESPY_SLOT_EXTENTS = 4 };

/* Ends with a column that has no buffer. */
typedef struct espy_columns {
    espy_column list[ESPY_MAX_COLUMNS + 1];
} espy_columns;

#define ESPY_COLUMN(array)                                                                                             \
    {                                                                                                                  \
        &(array).buffer, sizeof *(array).at                                                                            \
    }

/* The number of slots once one more is taken. */
static inline uint32_t espy_slots_needed(const espy_slots *slots) { return slots->count + !slots->free_count; }

static inline bool espy_slots_are_renumbered(const espy_slots *slots) { return slots->count != slots->index_count; }

/* Can espy_slots_take be called, with no growing or renumbering first? */
static inline bool espy_slots_are_ready(const espy_slots *slots)
{
    if (slots->free_count) return slots->keys.at[slots->free.at[slots->free_count - 1]].slot != ESPY_NONE;
    return slots->count < slots->room && slots->index_count < ESPY_MAX_COUNT;
}

/* The room to have for this many slots, with some to spare. */
uint32_t espy_slots_room_for(uint32_t count);

/* Lists the sizes that give the slots, and each column, this much room. A column gets one spare item. */
espy_request *espy_slots_requests(const espy_slots *slots, const espy_columns *columns, uint32_t room,
                                  espy_request *next);

/* Makes room for one more in a store that is never renumbered and sees to its own columns. It may be shrunk back. */
espy_status espy_slots_reserve(espy_heap *heap, espy_slots *slots);

/* Returns a slot. */
uint32_t espy_slots_take(espy_slots *slots);

/* Makes the slot's handle stale. It keeps its generation, for events, until it is released. */
void espy_slots_kill(espy_slots *slots, uint32_t slot);

void espy_slots_release(espy_slots *slots, uint32_t slot);

/* Renumbering takes three calls. One of the first two picks new numbers; then every reference to a slot is passed
 * through espy_slots_renumbered; and then espy_slots_move moves the columns, which must have room. */
void espy_slots_drop_free(espy_slots *slots, uint32_t kept);
void espy_slots_restore_free(espy_slots *slots, uint32_t restored);
uint32_t espy_slots_renumbered(const espy_slots *slots, uint32_t old_slot);
void espy_slots_move(espy_slots *slots, const espy_columns *columns);

espy_extent *espy_slots_extents(const espy_slots *slots, espy_extent *next);
espy_extent *espy_columns_extents(const espy_columns *columns, uint32_t count, espy_extent *next);

static inline bool espy_slots_has(const espy_slots *slots, uint32_t index, uint32_t generation)
{
    return index < slots->index_count && generation <= ESPY_MAX_GENERATION &&
           slots->keys.at[index].generation == generation;
}

/* The slot of a handle that is live. */
static inline uint32_t espy_slots_slot(const espy_slots *slots, uint32_t index) { return slots->keys.at[index].slot; }

static inline uint32_t espy_slots_index(const espy_slots *slots, uint32_t slot)
{
    return espy_slots_are_renumbered(slots) ? slots->indices.at[slot] : slot;
}

/* For a loop: the indices by slot, or NULL if they are the same. */
static inline const uint32_t *espy_slots_index_table(const espy_slots *slots)
{
    return espy_slots_are_renumbered(slots) ? slots->indices.at : NULL;
}

static inline bool espy_slots_is_live(const espy_slots *slots, uint32_t slot)
{
    return !(slots->keys.at[espy_slots_index(slots, slot)].generation & ESPY_KEY_DEAD);
}

static inline uint32_t espy_slots_generation(const espy_slots *slots, uint32_t slot)
{
    return slots->keys.at[espy_slots_index(slots, slot)].generation & ESPY_MAX_GENERATION;
}

static inline bool espy_slots_is_touched(const espy_slots *slots, uint32_t slot)
{
    return slots->touched.at[slot / 64] >> slot % 64 & 1;
}

static inline void espy_slots_touch(espy_slots *slots, uint32_t slot)
{
    slots->touched.at[slot / 64] |= (uint64_t)1 << slot % 64;
}

static inline void espy_slots_untouch(espy_slots *slots, uint32_t slot)
{
    slots->touched.at[slot / 64] &= ~((uint64_t)1 << slot % 64);
}

/* The first touched slot from `slot` on, or a number that is not below `end`. */
static inline uint32_t espy_slots_next_touched(const espy_slots *slots, uint32_t slot, uint32_t end)
{
    for (; slot < end; slot = (slot | 63) + 1) {
        uint64_t bits = slots->touched.at[slot / 64] >> slot % 64;
        if (bits) return slot + espy_lowest_bit(bits);
    }
    return end;
}

#define ESPY_EACH_TOUCHED_IN(slot, slots, first, end)                                                                  \
    for (uint32_t slot = espy_slots_next_touched(slots, first, end); (slot) < (end);                                   \
         (slot) = espy_slots_next_touched(slots, (slot) + 1, end))
#define ESPY_EACH_TOUCHED(slot, slots) ESPY_EACH_TOUCHED_IN (slot, slots, 0, (slots)->count)

#endif
