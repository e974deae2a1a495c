#include "store/slots.h"

uint32_t espy_slots_room_for(uint32_t count) { return count + (count < 256 ? count + 8 : count / 8 + 256); }

espy_request *espy_slots_requests(const espy_slots *slots, const espy_columns *columns, uint32_t room,
                                  espy_request *next)
{
    /* New indices are made only when none is free, each with a new slot. */
    uint32_t index_room = slots->index_count + (room - espy_least(slots->count, room));
    *next++ = ESPY_REQUEST(slots->keys, index_room);
    *next++ = ESPY_REQUEST(slots->free, index_room);
    *next++ = ESPY_REQUEST(slots->touched, espy_bitset_words(room));
    if (!columns) return next;
    *next++ = ESPY_REQUEST(slots->indices, room);
    for (const espy_column *column = columns->list; column->buffer; column++)
        *next++ = (espy_request){(espy_buffer *)column->buffer, column->item_size * ((uint64_t)room + 1)};
    return next;
}

espy_status espy_slots_reserve(espy_heap *heap, espy_slots *slots)
{
    if (slots->free_count) return ESPY_OK;
    if (slots->index_count == ESPY_MAX_COUNT) return ESPY_ERROR_TOO_MANY;
    uint32_t room = slots->count < slots->room ? slots->room : espy_slots_room_for(slots->count);
    espy_request requests[ESPY_MAX_REQUESTS];
    espy_request *end = espy_slots_requests(slots, NULL, room, requests);
    ESPY_TRY(espy_buffers_grow(heap, requests, end));
    slots->room = room;
    return ESPY_OK;
}

uint32_t espy_slots_take(espy_slots *slots)
{
    ESPY_ASSERT(espy_slots_are_ready(slots));
    slots->live++;
    if (slots->free_count) {
        espy_slot_key *key = &slots->keys.at[slots->free.at[--slots->free_count]];
        key->generation = (key->generation & ESPY_MAX_GENERATION) + 1;
        return key->slot;
    }
    uint32_t slot = slots->count++;
    uint32_t index = slots->index_count++;
    if (slot % 64 == 0) slots->touched.at[slot / 64] = 0;
    slots->keys.at[index] = (espy_slot_key){1, slot};
    if (slots->indices.at) slots->indices.at[slot] = index;
    return slot;
}

void espy_slots_kill(espy_slots *slots, uint32_t slot)
{
    slots->keys.at[espy_slots_index(slots, slot)].generation |= ESPY_KEY_DEAD;
    slots->live--;
}

void espy_slots_release(espy_slots *slots, uint32_t slot)
{
    espy_slots_untouch(slots, slot);
    /* An index that has used every generation is never given out again, so no stale handle can come back. */
    if (espy_slots_generation(slots, slot) < ESPY_MAX_GENERATION)
        slots->free.at[slots->free_count++] = espy_slots_index(slots, slot);
}

static void number_slots_in_order(espy_slots *slots)
{
    uint32_t count = 0;
    for (espy_slot_key *key = slots->keys.at; key < slots->keys.at + slots->index_count; key++)
        if (key->slot != ESPY_NONE) key->slot = count++;
}

/* Those at the top of the stack are the next to be used. */
void espy_slots_drop_free(espy_slots *slots, uint32_t kept)
{
    for (uint32_t i = 0; i + kept < slots->free_count; i++) slots->keys.at[slots->free.at[i]].slot = ESPY_NONE;
    number_slots_in_order(slots);
}

void espy_slots_restore_free(espy_slots *slots, uint32_t restored)
{
    for (uint32_t i = slots->free_count - restored; i < slots->free_count; i++)
        slots->keys.at[slots->free.at[i]].slot = 0;
    number_slots_in_order(slots);
}

uint32_t espy_slots_renumbered(const espy_slots *slots, uint32_t old_slot)
{
    return old_slot < slots->count ? espy_slots_slot(slots, slots->indices.at[old_slot]) : old_slot;
}

static void move_slot(espy_slots *slots, const espy_columns *columns, uint32_t from)
{
    uint32_t to = espy_slots_renumbered(slots, from);
    if (to == from) return;
    for (const espy_column *column = columns->list; column->buffer; column++) {
        uint8_t *items = column->buffer->data;
        if (to != ESPY_NONE)
            memcpy(items + to * column->item_size, items + from * column->item_size, column->item_size);
        memset(items + from * column->item_size, 0, column->item_size);
    }
    if (espy_slots_is_touched(slots, from)) {
        ESPY_ASSERT(to != ESPY_NONE);
        espy_slots_untouch(slots, from);
        espy_slots_touch(slots, to);
    }
}

/* Slots are only dropped or only restored, so all move the same way. Those that are restored start as zeros. */
void espy_slots_move(espy_slots *slots, const espy_columns *columns)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < slots->index_count; index++) count += espy_slots_slot(slots, index) != ESPY_NONE;
    ESPY_ASSERT(count <= slots->room);

    if (count > slots->count) {
        for (const espy_column *column = columns->list; column->buffer; column++)
            memset((uint8_t *)column->buffer->data + slots->count * column->item_size, 0,
                   (count - slots->count) * column->item_size);
        for (size_t word = espy_bitset_words(slots->count); word < espy_bitset_words(count); word++)
            slots->touched.at[word] = 0;
        for (uint32_t slot = slots->count; slot--;) move_slot(slots, columns, slot);
    } else {
        for (uint32_t slot = 0; slot < slots->count; slot++) move_slot(slots, columns, slot);
    }

    slots->count = count;
    for (uint32_t index = 0; index < slots->index_count; index++)
        if (espy_slots_slot(slots, index) != ESPY_NONE) slots->indices.at[espy_slots_slot(slots, index)] = index;
}

espy_extent *espy_slots_extents(const espy_slots *slots, espy_extent *next)
{
    *next++ = ESPY_EXTENT(slots->keys, slots->index_count);
    *next++ = ESPY_EXTENT(slots->free, slots->free_count);
    *next++ = ESPY_EXTENT(slots->indices, slots->indices.at ? slots->count : 0);
    *next++ = ESPY_EXTENT(slots->touched, espy_bitset_words(slots->count));
    return next;
}

espy_extent *espy_columns_extents(const espy_columns *columns, uint32_t count, espy_extent *next)
{
    for (const espy_column *column = columns->list; column->buffer; column++)
        *next++ = (espy_extent){column->buffer, column->item_size * count};
    return next;
}
